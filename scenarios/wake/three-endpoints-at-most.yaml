title: An account has at most 3 endpoints, whoever registers them, and a removal makes room
fixture: team
http_only: true
sentinels: false
steps:
  - { receiver: {}, times: 5, save: hooks }
  - for: { hook: $hooks.0..3 }
    as: bob
    register_endpoint: { url: $hook.url, profile: { kind: standard } }
    save: three
    proves: wake.endpoints
  - as: bob
    register_endpoint: { url: $hooks.3.url, profile: { kind: bearer }, token: $hooks.3.token }
    expect: refused
    proves: wake.endpoints
  - as: admin
    register_endpoint: { url: $hooks.3.url, profile: { kind: standard }, account: $bob }
    expect: refused
    proves: wake.endpoints
  - { as: bob, endpoints: {}, expect: { endpoints: { count: 3 } }, proves: wake.endpoints }
  - { as: alice, register_endpoint: { url: $hooks.4.url, profile: { kind: standard } }, proves: wake.endpoints }
  - { as: bob, remove_endpoint: { endpoint: $three.1.endpoint.id }, proves: wake.endpoints }
  - as: bob
    register_endpoint: { url: $hooks.3.url, profile: { kind: standard } }
    save: fourth
    proves: wake.endpoints
  - as: bob
    endpoints: {}
    expect:
      endpoints: { any_order: [{ id: $three.0.endpoint.id }, { id: $three.2.endpoint.id }, { id: $fourth.endpoint.id }] }
    proves: wake.endpoints
