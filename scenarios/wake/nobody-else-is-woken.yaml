title: A message wakes neither its author, nor an outsider, nor an endpoint that was removed
fixture: all-read
http_only: true
sentinels: false
steps:
  - { as: bob, status: {}, save: bobs }
  - { as: carol, status: {}, save: carols }
  - { as: alice, notification: { conversation: $night } }
  - { as: alice, status: {}, save: alices }
  - { as: alice, ack_all: { through: $alices.position } }
  - { receiver: {}, times: 4, save: hooks }
  - { as: bob, register_endpoint: { url: $hooks.0.url, profile: { kind: standard } } }
  - { as: carol, register_endpoint: { url: $hooks.1.url, profile: { kind: standard } } }
  - { as: alice, register_endpoint: { url: $hooks.2.url, profile: { kind: standard } }, save: gone }
  - { as: alice, register_endpoint: { url: $hooks.3.url, profile: { kind: standard } }, save: kept }
  - { as: alice, remove_endpoint: { endpoint: $gone.endpoint.id } }
  - { as: bob, post: { conversation: $night, text: Only Alice should hear of this } }
  - { wakes: { url: $hooks.3.url }, expect: { automatic: { count: { at_least: 1 } } }, proves: wake.delivery }
  - { as: alice, test_endpoint: { endpoint: $kept.endpoint.id } }
  - { wakes: { url: $hooks.3.url }, expect: { tests: { count: { at_least: 1 } } }, given: wake.endpoints }
  # Mail may wake them meanwhile, and then the wake has a new position.
  - wakes: { url: $hooks.0.url }
    expect: { automatic: { each: { position: { above: $bobs.position } } } }
    proves: wake.delivery
  - wakes: { url: $hooks.1.url }
    expect: { automatic: { each: { position: { above: $carols.position } } } }
    proves: wake.delivery
  - { as: alice, notification: { conversation: $night }, expect: { reason: chat_message }, given: notify.message, save: told }
  - wakes: { url: $hooks.2.url }
    expect: { automatic: { lacks: { position: { at_least: $told.position } } } }
    proves: wake.endpoints
