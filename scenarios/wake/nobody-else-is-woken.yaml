title: A message wakes neither its author, nor an outsider, nor an endpoint that was removed
fixture: all-read
http_only: true
sentinels: false
steps:
  - { receiver: {}, times: 4, save: hooks }
  - { as: bob, register_endpoint: { url: $hooks.0.url, profile: { kind: standard } } }
  - { as: dave, register_endpoint: { url: $hooks.1.url, profile: { kind: standard } } }
  - { as: carol, register_endpoint: { url: $hooks.2.url, profile: { kind: standard } }, save: gone }
  - { as: carol, register_endpoint: { url: $hooks.3.url, profile: { kind: standard } }, save: kept }
  - { as: carol, remove_endpoint: { endpoint: $gone.endpoint.id } }
  - { as: bob, post: { conversation: $night, text: This is for Alice and Carol } }
  - { wakes: { url: $hooks.3.url }, expect: { automatic: { count: { at_least: 1 } } }, proves: wake.delivery }
  - as: carol
    notification: { conversation: $night }
    expect: { reason: chat_message }
    given: notify.message
    save: told
  # A wake that went to the wrong place is there by the time that this later one has come.
  - { as: carol, test_endpoint: { endpoint: $kept.endpoint.id } }
  - { wakes: { url: $hooks.3.url }, expect: { tests: { count: { at_least: 1 } } }, given: wake.endpoints }
  # Mail may wake them meanwhile, and then the wake has a position past the one that they acknowledged.
  - wakes: { url: $hooks.0.url }
    expect: { automatic: { each: { position: { above: $bobs.position } } } }
    proves: wake.delivery
  - wakes: { url: $hooks.1.url }
    expect: { automatic: { each: { position: { above: $daves.position } } } }
    proves: wake.delivery
  - wakes: { url: $hooks.2.url }
    expect: { automatic: { lacks: { position: { at_least: $told.position } } } }
    proves: wake.endpoints
