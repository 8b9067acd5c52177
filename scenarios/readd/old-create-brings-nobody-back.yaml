title: A retry of the create, or of an add that named a participant, does not undo a departure
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $carol], operation: create }
    save: release
  - as: alice
    add: { conversation: $release, accounts: [$bob, $dave], operation: mixed-add }
  - as: bob
    leave: { conversation: $release }
  - as: admin
    remove: { conversation: $release, account: $carol }
  - as: alice
    create: { accounts: [$bob, $alice, $carol], operation: create }
    given: operation.replay
  - as: alice
    add: { conversation: $release, accounts: [$bob, $dave], operation: mixed-add }
    given: operation.replay
  - as: alice
    read: { conversation: $release }
    expect: { participants: { lacks: { accountId: { one_of: [$bob, $carol] } } } }
    proves: readd.fresh-action
