title: A no-op and a deleted conversation are results like any other
judges: client
fixture: team
steps:
  - { as: alice, create: { accounts: [$alice, $bob], operation: create }, save: room }
  - { as: bob, post: { conversation: $room, text: Hello, operation: post }, proves: client.result }
  - { as: bob, add: { conversation: $room, accounts: [$alice] }, proves: client.result }
  - { as: admin, remove: { conversation: $room, account: $dave }, may_refuse: true, proves: client.result }
  - { as: admin, delete: { conversation: $room }, proves: client.result }
  - { as: bob, post: { conversation: $room, text: Hello, operation: post }, proves: client.result }
  - { as: alice, create: { accounts: [$alice, $bob], operation: create }, proves: client.result }
