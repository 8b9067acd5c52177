title: Activity within a minute of a wake sends no wake until the minute is over, and then does
fixture: all-read
http_only: true
sentinels: false
steps:
  - { receiver: {}, times: 2, save: hooks }
  - { as: bob, register_endpoint: { url: $hooks.0.url, profile: { kind: standard } } }
  - { as: dave, register_endpoint: { url: $hooks.1.url, profile: { kind: standard } }, save: sentinel }
  - { as: alice, post: { conversation: $night, text: First } }
  - { wakes: { url: $hooks.0.url }, expect: { automatic: { count: { at_least: 1 } } }, given: wake.delivery }
  - { as: bob, notification: { conversation: $night }, expect: { reason: chat_message }, given: notify.message, save: first }
  - { as: alice, post: { conversation: $night, text: Second } }
  - as: bob
    notification: { conversation: $night }
    expect: { position: { above: $first.position } }
    given: notify.position
    save: second
  - clock: 52s
  # A wake that went out too soon is here by the time that this later one is.
  - { as: dave, test_endpoint: { endpoint: $sentinel.endpoint.id } }
  - { wakes: { url: $hooks.1.url }, expect: { tests: { count: { at_least: 1 } } }, given: wake.endpoints }
  - { wakes: { url: $hooks.0.url }, proves: wake.spacing }
  - clock: 8s
  - wakes: { url: $hooks.0.url, advance: 1s }
    expect: { automatic: { contains: { position: { at_least: $second.position } } } }
    proves: wake.spacing
