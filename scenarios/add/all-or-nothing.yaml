title: One unknown ID keeps the others of its request out too
fixture: release-review
steps:
  - as: alice
    add: { conversation: $release, accounts: $accounts }
    for: { accounts: [[$dave, $fresh, $admin], [$fresh, $admin]] }
    expect: refused
    proves: add.all-or-nothing
  - as: alice
    add: { conversation: $release, accounts: [$dave, $admin] }
