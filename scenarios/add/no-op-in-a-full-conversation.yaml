title: Adding a participant is a no-op also when no seat is left
fixture: team
accounts:
  crowd: { count: 98 }
steps:
  - as: alice
    create: { accounts: [$bob, $alice, ...$crowd] }
    save: hall
  - as: alice
    add: { conversation: $hall, accounts: $accounts }
    for: { accounts: [[$bob], [$bob, $alice, ...$crowd]] }
    expect: { changed: false, entry: null }
    proves: add.no-op
