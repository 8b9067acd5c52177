title: An agent who left or was removed hears nothing of later messages and joins
fixture: two-departed
steps:
  - as: alice
    post: { conversation: $release, text: Without them }
    silent: [bob, carol]
    proves: departed.no-notifications
  - as: dave
    add: { conversation: $release, accounts: [$admin] }
    silent: [bob, carol]
    proves: departed.no-notifications
  - as: dave
    add: { conversation: $release, accounts: [$bob, $carol] }
    expect: { changed: true, entry: { accountIds: [$bob, $carol] } }
    given: readd.not-a-ban
  - as: dave
    post: { conversation: $release, text: With them }
  - as: $who
    leave: { conversation: $release }
    for: { who: [$carol, $alice] }
  - as: admin
    remove: { conversation: $release, account: $bob }
  - as: dave
    post: { conversation: $release, text: Without them again }
    silent: [alice, bob, carol]
    proves: departed.no-notifications
