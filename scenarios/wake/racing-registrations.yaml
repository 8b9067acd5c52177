title: Registrations that race do not pass the limit of 3
fixture: team
http_only: true
sentinels: false
steps:
  - copies: 8
    steps:
      - { receiver: {}, save: hook }
      - as: bob
        register_endpoint: { url: $hook.url, profile: { kind: standard } }
        may_refuse: true
        proves: wake.endpoints
  - { as: bob, endpoints: {}, expect: { endpoints: { count: { at_least: 1, at_most: 3 } } }, proves: wake.endpoints }
