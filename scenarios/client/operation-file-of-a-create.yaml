title: A create's operation file takes no other topic or accounts
judges: client
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob], topic: One }
    client: { operation_file: create }
    proves: client.operation-immutable
  - as: alice
    create: { accounts: [$bob], topic: Two }
    client: { operation_file: create }
    expect: refused
    proves: client.operation-immutable
  - as: alice
    create: { accounts: [$carol], topic: One }
    client: { operation_file: create }
    expect: refused
    proves: client.operation-immutable
  - as: alice
    create: { accounts: [$bob, $carol], topic: One }
    client: { operation_file: create }
    expect: refused
    proves: client.operation-immutable
