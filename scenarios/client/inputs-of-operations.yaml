title: With an operation file, each option of a mutation reaches the server
judges: client
fixture: team
steps:
  - as: alice
    create: { accounts: [$dave, $bob, $carol], topic: Options }
    client: { operation_file: create }
    save: room
    proves: client.request
  - { as: alice, create: { accounts: [$bob] }, client: { operation_file: pair }, save: pair, proves: client.request }
  - as: bob
    add: { conversation: $pair, accounts: [$dave, $admin, $carol] }
    client: { operation_file: add }
    proves: client.request
  - { as: bob, post: { conversation: $room, text: Hello }, client: { operation_file: post }, proves: client.request }
  - { as: bob, leave: { conversation: $room }, client: { operation_file: leave }, proves: client.request }
  - as: admin
    remove: { conversation: $room, account: $carol }
    client: { operation_file: remove }
    proves: client.request
