title: The caller's status, the accounts and a profile come through whole
judges: client
fixture: team
steps:
  - { as: alice, whoami: {}, proves: client.result }
  - { as: alice, directory: {}, proves: client.result }
  - { as: alice, profile: { account: $bob }, proves: client.request }
