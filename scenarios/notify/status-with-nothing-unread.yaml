title: The status of an account that has read everything still covers what it read
fixture: release-review
# A sentinel would be the newest notification, and unread.
sentinels: false
steps:
  - as: dave
    status: {}
    expect: agrees with the list
    proves: notify.status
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
    expect: agrees with the list
    proves: notify.status
    also:
      - { expect: { position: { at_least: $seen.position } }, proves: notify.status }
