title: Being added, at creation or later, sends a wake with the endpoint's bearer token
fixture: all-read
http_only: true
sentinels: false
steps:
  - { receiver: {}, times: 2, save: hooks }
  - { as: bob, register_endpoint: { url: $hooks.0.url, profile: { kind: bearer }, token: $hooks.0.token } }
  - { as: dave, register_endpoint: { url: $hooks.1.url, profile: { kind: bearer }, token: $hooks.1.token } }
  - { as: alice, create: { accounts: [$alice, $bob] }, save: second }
  - wakes: { url: $hooks.0.url }
    expect: { automatic: { contains: { unreadCount: { at_least: 1 } } } }
    proves: wake.delivery
  - { as: alice, add: { conversation: $second, accounts: [$dave] } }
  - wakes: { url: $hooks.1.url }
    expect: { automatic: { contains: { unreadCount: { at_least: 1 } } } }
    proves: wake.delivery
  - for: { who: [$bob, $dave] }
    as: $who
    notification: { conversation: $second }
    expect: { read: false }
    proves: wake.delivery
