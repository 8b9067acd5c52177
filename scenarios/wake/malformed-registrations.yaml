title: A registration needs a known profile, and a well-formed token exactly where the profile takes one
fixture: team
http_only: true
sentinels: false
steps:
  - { receiver: {}, save: hook }
  - effect: none
    proves: wake.endpoints
    steps:
      - as: bob
        register_endpoint: { url: $hook.url, profile: { kind: standard }, token: $hook.token }
        expect: refused
        proves: wake.endpoints
      - for: { kind: [bearer, carrier-pigeon] }
        as: bob
        register_endpoint: { url: $hook.url, profile: { kind: $kind } }
        expect: refused
        proves: wake.endpoints
      - for: { token: ["", "two words", "first=second", "line\r\nX-Injected: yes", { repeat: t, times: 4097 }] }
        as: bob
        register_endpoint: { url: $hook.url, profile: { kind: bearer }, token: $token }
        expect: refused
        proves: wake.endpoints
      - for: { url: ["", { join: [$hook.url, /, { repeat: u, times: 2048 }] }] }
        as: bob
        register_endpoint: { url: $url, profile: { kind: standard } }
        expect: refused
        proves: wake.endpoints
  - { as: bob, endpoints: {}, expect: { endpoints: [] }, proves: wake.endpoints }
  - as: bob
    register_endpoint: { url: $hook.url, profile: { kind: bearer }, token: { repeat: t, times: 4096 } }
    proves: wake.endpoints
