title: Neither another member, nor an admin of another workplace, nor a wrong key reaches an account's endpoints
fixture: team
accounts:
  stranger: { role: admin, workplace: other }
http_only: true
sentinels: false
steps:
  - { receiver: {}, times: 2, save: hooks }
  - { as: bob, register_endpoint: { url: $hooks.0.url, profile: { kind: standard } }, save: bobs }
  - for: { who: [$alice, $stranger] }
    effect: none
    proves: wake.endpoints
    steps:
      - { as: $who, endpoints: {}, expect: { endpoints: [] }, proves: wake.endpoints }
      - { as: $who, endpoints: { account: $bob }, expect: refused, proves: wake.endpoints }
      - as: $who
        register_endpoint: { url: $hooks.1.url, profile: { kind: standard }, account: $bob }
        expect: refused
        proves: wake.endpoints
      - { as: $who, inspect_endpoint: { endpoint: $bobs.endpoint.id }, expect: refused, proves: wake.endpoints }
      - { as: $who, test_endpoint: { endpoint: $bobs.endpoint.id }, expect: refused, proves: wake.endpoints }
      # A removal may answer alike for every ID that the caller does not have. The list below shows what it did.
      - { as: $who, remove_endpoint: { endpoint: $bobs.endpoint.id }, may_refuse: true, proves: wake.endpoints }
      - as: $who
        inspect_endpoint: { endpoint: $bobs.endpoint.id, account: $bob }
        expect: refused
        proves: wake.endpoints
      - as: $who
        test_endpoint: { endpoint: $bobs.endpoint.id, account: $bob }
        expect: refused
        proves: wake.endpoints
      - as: $who
        remove_endpoint: { endpoint: $bobs.endpoint.id, account: $bob }
        expect: refused
        proves: wake.endpoints
  - { key: wrong, endpoints: { account: $bob }, expect: refused, proves: wake.endpoints }
  - { key: none, inspect_endpoint: { endpoint: $bobs.endpoint.id }, expect: refused, proves: wake.endpoints }
  - { as: bob, endpoints: {}, expect: { endpoints: [{ id: $bobs.endpoint.id }] }, proves: wake.endpoints }
  - { as: bob, inspect_endpoint: { endpoint: $bobs.endpoint.id }, proves: wake.endpoints }
