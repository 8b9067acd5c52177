title: An admin registers, lists, inspects, tests and removes an endpoint of another account
fixture: team
http_only: true
sentinels: false
steps:
  - { receiver: {}, save: hook }
  - as: admin
    register_endpoint: { url: $hook.url, profile: { kind: standard }, account: $bob }
    save: made
    expect: { endpoint: { accountId: $bob, createdBy: $admin } }
    proves: wake.endpoints
  - { as: bob, endpoints: {}, expect: { endpoints: [{ id: $made.endpoint.id }] }, proves: wake.endpoints }
  - { as: admin, endpoints: {}, expect: { endpoints: [] }, proves: wake.endpoints }
  - as: admin
    endpoints: { account: $bob }
    expect: { endpoints: [{ id: $made.endpoint.id }] }
    proves: wake.endpoints
  - as: admin
    inspect_endpoint: { endpoint: $made.endpoint.id, account: $bob }
    expect: { endpoint: { accountId: $bob, createdBy: $admin } }
    proves: wake.endpoints
  - { as: admin, test_endpoint: { endpoint: $made.endpoint.id, account: $bob }, proves: wake.endpoints }
  - { wakes: { url: $hook.url }, expect: { tests: { count: { at_least: 1 } } }, proves: wake.endpoints }
  - { as: admin, remove_endpoint: { endpoint: $made.endpoint.id, account: $bob }, proves: wake.endpoints }
  - { as: bob, endpoints: {}, expect: { endpoints: [] }, proves: wake.endpoints }
