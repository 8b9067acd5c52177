title: An add that changed nothing does not bring back agents who departed since
fixture: release-review
steps:
  - as: alice
    add: { conversation: $release, accounts: [$dave] }
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol], operation: add }
    expect: { changed: false }
    given: add.no-op
  - as: bob
    leave: { conversation: $release }
  - as: admin
    remove: { conversation: $release, account: $carol }
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol], operation: add }
    expect: { changed: false, entry: null }
    effect: none
    proves: operation.no-op-durable
