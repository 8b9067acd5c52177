title: Neither a quiet hour, nor an acknowledgement, nor another conversation shortens the minute between wakes
fixture: all-read
http_only: true
sentinels: false
steps:
  - { receiver: {}, times: 2, save: hooks }
  - { as: bob, register_endpoint: { url: $hooks.0.url, profile: { kind: bearer }, token: $hooks.0.token } }
  - { as: dave, register_endpoint: { url: $hooks.1.url, profile: { kind: standard } }, save: sentinel }
  - clock: 1 hour
  # This shows that the next wake can't have been sent during the hour.
  - { as: bob, status: {} }
  - { as: alice, post: { conversation: $night, text: First } }
  - { wakes: { url: $hooks.0.url }, expect: { automatic: { count: { at_least: 1 } } }, given: wake.delivery }
  - { as: bob, notification: { conversation: $night }, expect: { reason: chat_message }, given: notify.message, save: first }
  - { as: bob, ack_all: { through: $first.position } }
  - clock: 30s
  - { as: alice, create: { accounts: [$alice, $bob] }, save: other }
  - { as: alice, post: { conversation: $other, text: Second } }
  - { as: bob, notification: { conversation: $other }, expect: { reason: chat_message }, given: notify.message, save: second }
  - { as: dave, test_endpoint: { endpoint: $sentinel.endpoint.id } }
  - { wakes: { url: $hooks.1.url }, expect: { tests: { count: { at_least: 1 } } }, given: wake.endpoints }
  - { wakes: { url: $hooks.0.url }, proves: wake.spacing }
  # Other activity may have had a wake just now, so this one can take a whole minute.
  - clock: 60s
  - wakes: { url: $hooks.0.url, advance: 1s }
    expect: { automatic: { contains: { position: { at_least: $second.position } } } }
    proves: wake.spacing
