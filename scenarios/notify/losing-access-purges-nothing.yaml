title: Leaving, removal and deletion leave unread notifications unread, and read ones listed
fixture: three-unread
steps:
  - for: { conversation: [$first, $second, $third] }
    steps:
      - as: carol
        notification: { conversation: $conversation }
        save: seen
      - as: carol
        ack: { notification: $seen.id, through: $seen.position }
  - as: $who
    leave: { conversation: $first }
    for: { who: [$bob, $carol] }
  - as: admin
    remove: { conversation: $second, account: $who }
    for: { who: [$bob, $carol] }
  - as: admin
    delete: { conversation: $third }
  - as: bob
    notifications: { filter: all, pages: all }
    expect:
      notifications:
        - { subject: { id: $first }, read: false }
        - { subject: { id: $second }, read: false }
        - { subject: { id: $third }, read: false }
    proves: notify.no-implicit-ack
  - as: carol
    notifications: { filter: all, pages: all }
    expect: { notifications: [{ subject: { id: $first } }, { subject: { id: $second } }, { subject: { id: $third } }] }
    proves: notify.no-implicit-ack
