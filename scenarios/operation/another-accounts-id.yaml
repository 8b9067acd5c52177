title: An account that sends another's operation ID never gets the other's result
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $carol], operation: create }
    save: release
  - as: alice
    post: { conversation: $release, text: Mine, operation: post }
  - as: alice
    add: { conversation: $release, accounts: [$admin], operation: add }
  - as: carol
    leave: { conversation: $release, operation: leave }
  - as: $who
    create: { accounts: [$bob, $alice, $carol], operation: create }
    for: { who: [$bob, $dave] }
    may_refuse: true
    expect: { conversationId: { not: $release } }
    proves: operation.per-account
  - as: $who
    post: { conversation: $release, text: Mine, operation: post }
    for: { who: [$bob, $dave] }
    may_refuse: true
    expect: { entry: { actorId: $who } }
    proves: operation.per-account
  - as: bob
    add: { conversation: $release, accounts: [$admin], operation: add }
    may_refuse: true
    expect: { entry: { not: { actorId: $alice } } }
    proves: operation.per-account
  - as: bob
    leave: { conversation: $release, operation: leave }
    may_refuse: true
    expect: { entry: { actorId: $bob } }
    proves: operation.per-account
