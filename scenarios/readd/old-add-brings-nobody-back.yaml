title: A retry of the add that first brought two agents in does not undo their departures
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: release
  - as: alice
    add: { conversation: $release, accounts: [$carol, $dave], operation: first-add }
  - as: carol
    leave: { conversation: $release }
  - as: admin
    remove: { conversation: $release, account: $dave }
  - as: alice
    add: { conversation: $release, accounts: [$carol, $dave], operation: first-add }
    may_refuse: true
    effect: none
    proves: readd.fresh-action
  - as: alice
    add: { conversation: $release, accounts: [$carol, $dave] }
    given: readd.not-a-ban
