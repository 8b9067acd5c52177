title: An admin reads another account's notifications and status, and changes nothing by it
fixture: three-unread
steps:
  - as: bob
    notification: { conversation: $second }
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
  - as: bob
    notifications: { filter: all, pages: all }
    save: all
  - as: bob
    notifications: { pages: all }
    save: unread
  - keeps: all
    proves: notify.admin-inspects
    steps:
      - as: admin
        notifications: { account: $bob, filter: all, limit: 1, pages: all }
        expect: { notifications: $all.notifications }
        proves: notify.admin-inspects
      - as: admin
        notifications: { account: $bob, pages: all }
        expect: { notifications: $unread.notifications }
        proves: notify.admin-inspects
      - as: admin
        status: { account: $bob }
        expect: { position: { starts_with: "np1.${bob}.", at_least: $seen.position }, unreadCount: { at_least: 2 } }
        proves: notify.admin-inspects
