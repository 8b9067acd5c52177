title: A position that covers every notification still acknowledges only the one that is named
fixture: three-unread
steps:
  - as: bob
    notification: { conversation: $first }
    save: seen
  - as: bob
    status: {}
    save: captured
  - as: bob
    ack: { notification: $seen.id, through: $captured.position }
    proves: ack.one
  - as: bob
    notifications: { filter: all, pages: all }
    expect:
      notifications:
        - { subject: { id: $first }, read: true }
        - { subject: { id: $second }, read: false }
        - { subject: { id: $third }, read: false }
    eventually: true
    proves: ack.one
