title: A page that names more than a hundred accounts has a summary of each
fixture: team
accounts:
  crowd: { count: 98 }
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice, ...$crowd] }
    save: hall
  - as: bob
    read: { conversation: $hall, include: accounts }
    expect: { accounts: { count: 100 } }
    proves: accounts.summaries
  - as: admin
    remove: { conversation: $hall, account: $crowd.0 }
  - as: bob
    entries: { conversation: $hall, include: accounts, pages: all }
    expect: { accounts: { count: { at_least: 101 } } }
    proves: accounts.summaries
