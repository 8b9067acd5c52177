title: A notification outlives its conversation, and can still be acknowledged
fixture: release-review
steps:
  - as: admin
    delete: { conversation: $release }
  - as: bob
    notifications: { pages: all }
    expect: { notifications: [{ subject: { id: $release }, read: false }] }
    eventually: true
    proves: notify.stale
    save: unread
  - as: bob
    ack: { notification: $unread.notifications.0.id, through: $unread.notifications.0.position }
    proves: notify.stale
  - as: bob
    notification: { conversation: $release }
    expect: { read: true }
    proves: notify.stale
