title: The owner reads another account's notifications and status
fixture: release-review
accounts:
  owner: { role: owner }
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: owner
    notifications: { account: $bob, pages: all }
    expect: { notifications: [$seen] }
    keeps: [bob]
    proves: notify.admin-inspects
  - as: owner
    status: { account: $bob }
    expect: { position: { starts_with: "np1.${bob}.", at_least: $seen.position }, unreadCount: { at_least: 1 } }
    proves: notify.admin-inspects
