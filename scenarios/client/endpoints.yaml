title: The commands for wake endpoints send their inputs, and print their results
judges: client
fixture: team
steps:
  - { receiver: {}, save: door }
  - { as: bob, register_endpoint: { url: $door.url, profile: { kind: standard } }, save: own, proves: client.result }
  - as: admin
    register_endpoint: { url: "${door.url}/second", profile: { kind: bearer }, token: $door.token, account: $bob }
    save: other
    proves: client.request
  - { as: bob, endpoints: {}, proves: client.result }
  - { as: admin, inspect_endpoint: { endpoint: $own.endpoint.id, account: $bob }, proves: client.request }
  - { as: bob, test_endpoint: { endpoint: $own.endpoint.id }, proves: client.result }
  - { as: admin, remove_endpoint: { endpoint: $other.endpoint.id, account: $bob }, proves: client.request }
