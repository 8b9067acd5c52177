title: A test wake comes when nothing is unread, and only to the endpoint that was named
fixture: team
http_only: true
sentinels: false
steps:
  - { receiver: {}, times: 3, save: hooks }
  - { as: bob, register_endpoint: { url: $hooks.0.url, profile: { kind: standard } } }
  - { as: bob, register_endpoint: { url: $hooks.1.url, profile: { kind: bearer }, token: $hooks.1.token }, save: bobs }
  - { as: carol, register_endpoint: { url: $hooks.2.url, profile: { kind: standard } }, save: carols }
  - { as: bob, test_endpoint: { endpoint: $bobs.endpoint.id }, proves: wake.endpoints }
  - { wakes: { url: $hooks.1.url }, expect: { tests: { count: 1 } }, proves: wake.endpoints }
  - { as: carol, test_endpoint: { endpoint: $carols.endpoint.id }, proves: wake.endpoints }
  - { wakes: { url: $hooks.2.url }, expect: { tests: { count: 1 } }, proves: wake.endpoints }
  - { wakes: { url: $hooks.0.url }, expect: { tests: [] }, proves: wake.endpoints }
