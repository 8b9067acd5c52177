title: One message wakes every endpoint of every other participant, also past one that fails
fixture: team
http_only: true
sentinels: false
steps:
  - { receiver: { fails: 1000 }, save: broken }
  - { receiver: {}, times: 3, save: hooks }
  - { as: bob, register_endpoint: { url: $broken.url, profile: { kind: standard } } }
  - { as: bob, register_endpoint: { url: $hooks.0.url, profile: { kind: standard } } }
  - { as: admin, register_endpoint: { url: $hooks.1.url, profile: { kind: standard }, account: $bob } }
  - { as: carol, register_endpoint: { url: $hooks.2.url, profile: { kind: standard } } }
  - { as: alice, create: { accounts: [$bob, $alice, $carol] }, save: chat }
  - { as: alice, post: { conversation: $chat, text: Good morning } }
  - for: { hook: [$broken, ...$hooks] }
    wakes: { url: $hook.url }
    expect: { automatic: { count: { at_least: 1 } } }
    proves: wake.delivery
