title: The operation file of an add, a removal or a leave takes no other account, conversation or command
judges: client
fixture: release-review
steps:
  - { as: alice, create: { accounts: [$alice, $bob, $carol] }, save: other }
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin] }
    client: { operation_file: add }
    proves: client.operation-immutable
  - as: bob
    add: { conversation: $release, accounts: [$dave] }
    client: { operation_file: add }
    expect: refused
    proves: client.operation-immutable
  - as: admin
    remove: { conversation: $release, account: $dave }
    client: { operation_file: remove }
    proves: client.operation-immutable
  - as: admin
    remove: { conversation: $release, account: $carol }
    client: { operation_file: remove }
    expect: refused
    proves: client.operation-immutable
  - as: admin
    add: { conversation: $release, accounts: [$dave] }
    client: { operation_file: remove }
    expect: refused
    proves: client.operation-immutable
  - as: bob
    leave: { conversation: $release }
    client: { operation_file: leave }
    proves: client.operation-immutable
  - as: bob
    leave: { conversation: $other }
    client: { operation_file: leave }
    expect: refused
    proves: client.operation-immutable
