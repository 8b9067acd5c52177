title: A batch covers the notification at its very position, and not the next one
fixture: team
steps:
  # Late notifications may overtake each other, so each arrives before the next is caused.
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: first
  - as: bob
    notification: { conversation: $first }
    given: notify.added
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: second
  - as: bob
    notification: { conversation: $second }
    given: notify.added
    save: seen
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: third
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
