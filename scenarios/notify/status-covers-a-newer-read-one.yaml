title: The status covers the newest notification when that is read and an older one is not
fixture: three-unread
http_only: true
# A sentinel would be the newest notification, and unread.
sentinels: false
steps:
  - as: bob
    notifications: { pages: all }
    expect: { notifications: { count: 3, contains: { reason: chat_message } } }
    eventually: true
    given: notify.message
  - as: alice
    post: { conversation: $third, text: The newest }
  - as: bob
    notification: { conversation: $third }
    expect: { reason: chat_message }
    given: notify.message
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
  - as: bob
    status: {}
    expect: agrees with the list
    proves: notify.status
