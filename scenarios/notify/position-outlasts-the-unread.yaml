title: An account's position does not fall back when its notifications are read
fixture: release-review
# A sentinel would be the newest notification, and unread.
sentinels: false
steps:
  - as: bob
    notification: { conversation: $release }
    expect: { reason: chat_message }
    eventually: true
    given: notify.message
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
  - as: bob
    status: {}
    expect: { position: { at_least: $seen.position } }
    proves: notify.position
  - as: carol
    post: { conversation: $release, text: Something new }
  - as: bob
    notification: { conversation: $release }
    expect: { position: { above: $seen.position } }
    eventually: true
    proves: notify.position
