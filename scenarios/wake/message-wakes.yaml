title: A message sends a signed wake with the account's position and unread count, and stays unread
fixture: all-read
http_only: true
sentinels: false
steps:
  - { receiver: {}, save: hook }
  - { as: bob, register_endpoint: { url: $hook.url, profile: { kind: standard } }, save: made }
  - { as: alice, post: { conversation: $night, text: Are you there? } }
  - wakes: { url: $hook.url }
    expect: { automatic: { contains: { position: { above: $bobs.position }, unreadCount: { at_least: 1 } } } }
    save: woken
    proves: wake.delivery
  # By the time a later wake has come, the server has dealt with the receiver's answer to the first.
  - { as: bob, test_endpoint: { endpoint: $made.endpoint.id } }
  - { wakes: { url: $hook.url }, expect: { tests: { count: { at_least: 1 } } }, given: wake.endpoints }
  - as: bob
    notification: { conversation: $night }
    expect: { reason: chat_message, read: false }
    proves: wake.delivery
  - as: bob
    status: {}
    expect:
      position: { at_least: $woken.automatic.0.position }
      unreadCount: { at_least: $woken.automatic.0.unreadCount }
    proves: wake.delivery
