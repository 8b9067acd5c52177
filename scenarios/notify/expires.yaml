title: Notifications are gone after 40 days, read or not
fixture: three-unread
steps:
  - as: bob
    notification: { conversation: $first }
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
  - clock: 40 days
  - as: bob
    notifications: { filter: $filter, pages: all }
    for: { filter: [unread, all] }
    expect: { notifications: [] }
    proves: notify.expiry
