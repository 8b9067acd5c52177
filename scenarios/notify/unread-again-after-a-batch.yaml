title: New activity makes unread a notification that a batch acknowledged
fixture: release-review
steps:
  - as: bob
    status: {}
    save: captured
  - as: bob
    ack_all: { through: $captured.position }
  - as: alice
    post: { conversation: $release, text: After the batch }
  - as: bob
    notifications: { filter: all, pages: all }
    expect: { notifications: [{ subject: { id: $release }, read: false }] }
    eventually: true
    proves: notify.grouped
