title: A batch covers the notification at its very position, and not the next one
fixture: three-unread
steps:
  - as: bob
    notification: { conversation: $second }
    save: seen
  - times: 2
    steps:
      - as: bob
        ack_all: { through: $seen.position }
        proves: ack.batch
      - as: bob
        notifications: { filter: all, pages: all }
        expect:
          notifications:
            - { subject: { id: $first }, read: true }
            - { subject: { id: $second }, read: true }
            - { subject: { id: $third }, read: false }
        eventually: true
        proves: ack.batch
