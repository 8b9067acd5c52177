title: A stale notification lasts as long as any other
fixture: three-unread
steps:
  - as: bob
    leave: { conversation: $first }
  - as: admin
    delete: { conversation: $second }
  - as: bob
    notifications: { pages: all }
    expect: { notifications: { count: 3 } }
    given: notify.stale
  - clock: 29 days
  - as: bob
    notifications: { pages: all }
    expect: { notifications: { count: 3 } }
    proves: notify.window
