title: An endpoint is registered, listed, inspected and removed, and its credential is never shown again
fixture: team
http_only: true
sentinels: false
steps:
  - { as: bob, endpoints: {}, expect: { endpoints: [] }, proves: wake.endpoints }
  - { receiver: {}, times: 2, save: hooks }
  - as: bob
    register_endpoint: { url: $hooks.0.url, profile: { kind: standard } }
    save: signed
    expect: { endpoint: { accountId: $bob, createdBy: $bob, disabledAt: null } }
    proves: wake.endpoints
  - as: bob
    register_endpoint: { url: $hooks.1.url, profile: { kind: bearer }, token: $hooks.1.token }
    save: bearer
    expect: { endpoint: { id: { not: $signed.endpoint.id }, accountId: $bob, createdBy: $bob, disabledAt: null } }
    proves: wake.endpoints
  - as: bob
    endpoints: {}
    expect:
      endpoints:
        any_order:
          - { id: $signed.endpoint.id, url: $hooks.0.url, profile: { kind: standard } }
          - { id: $bearer.endpoint.id, url: $hooks.1.url, profile: { kind: bearer } }
    proves: wake.endpoints
  - for: { made: [$signed.endpoint, $bearer.endpoint] }
    as: bob
    inspect_endpoint: { endpoint: $made.id }
    expect: { endpoint: { url: $made.url, profile: $made.profile, createdBy: $bob, createdAt: $made.createdAt } }
    proves: wake.endpoints
  - { as: bob, remove_endpoint: { endpoint: $signed.endpoint.id }, proves: wake.endpoints }
  - { as: bob, endpoints: {}, expect: { endpoints: [{ id: $bearer.endpoint.id }] }, proves: wake.endpoints }
  - for: { gone: [$signed.endpoint.id, $fresh] }
    steps:
      - { as: bob, inspect_endpoint: { endpoint: $gone }, expect: refused, proves: wake.endpoints }
      - { as: bob, test_endpoint: { endpoint: $gone }, expect: refused, proves: wake.endpoints }
