title: A batch acknowledges stale notifications along with the others
fixture: three-unread
steps:
  - as: bob
    leave: { conversation: $first }
  - as: admin
    remove: { conversation: $second, account: $bob }
  - as: admin
    delete: { conversation: $third }
  - as: bob
    status: {}
    save: captured
  - as: bob
    ack_all: { through: $captured.position }
    proves: notify.stale
  - as: bob
    notifications: { filter: all, pages: all }
    expect: { notifications: { count: 3, each: { read: true } } }
    eventually: true
    proves: notify.stale
