title: A retry of an old leave or removal does not put out an agent who has been added back
fixture: release-review
steps:
  - as: alice
    add: { conversation: $release, accounts: [$dave] }
  - as: bob
    leave: { conversation: $release, operation: leave }
  - as: admin
    remove: { conversation: $release, account: $carol, operation: removal }
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol] }
    expect: { changed: true, entry: { accountIds: [$bob, $carol] } }
    given: readd.not-a-ban
  - as: bob
    leave: { conversation: $release, operation: leave }
    may_refuse: true
    effect: none
    proves: readd.fresh-action
  - as: admin
    remove: { conversation: $release, account: $carol, operation: removal }
    may_refuse: true
    effect: none
    proves: readd.fresh-action
