title: A retry of each mutation gets the result of its first attempt
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $carol], operation: create }
    save: release
  - as: alice
    post: { conversation: $release, text: Only once, operation: post }
    save: posted
  - as: alice
    add: { conversation: $release, accounts: [$dave, $bob], operation: add }
    save: added
  - as: bob
    leave: { conversation: $release, operation: leave }
    save: left
  - as: admin
    remove: { conversation: $release, account: $carol, operation: removal }
    save: removed
  - as: alice
    post: { conversation: $release, text: Something else }
  - as: alice
    create: { accounts: [$bob, $alice, $carol], operation: create }
    expect: { state: created, conversationId: $release, sequence: "1" }
    proves: operation.same-result
  - as: alice
    post: { conversation: $release, text: Only once, operation: post }
    expect: $posted
    proves: operation.same-result
  - as: alice
    add: { conversation: $release, accounts: [$dave, $bob], operation: add }
    expect: $added
    proves: operation.same-result
  - as: bob
    leave: { conversation: $release, operation: leave }
    may_refuse: true
    expect: $left
    proves: operation.same-result
  - as: admin
    remove: { conversation: $release, account: $carol, operation: removal }
    expect: $removed
    proves: operation.same-result
