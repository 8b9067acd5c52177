title: With one seat left, an add of two seats neither
fixture: team
accounts:
  crowd: { count: 97 }
steps:
  - as: alice
    create: { accounts: [$bob, $alice, ...$crowd] }
    save: hall
  - as: alice
    add: { conversation: $hall, accounts: [$carol, $dave] }
    expect: refused
    proves: add.all-or-nothing
