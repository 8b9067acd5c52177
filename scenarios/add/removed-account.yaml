title: An account that is no longer in the workplace is never added, even if it once took part
fixture: release-review
accounts:
  erin: {}
steps:
  - as: carol
    leave: { conversation: $release }
  - as: admin
    remove_account: { account: $gone }
    for: { gone: [$carol, $erin] }
  - as: alice
    add: { conversation: $release, accounts: [$gone] }
    for: { gone: [$carol, $erin] }
    expect: refused
    proves: add.active-agents-only
  - as: alice
    add: { conversation: $release, accounts: [$dave, $erin] }
    may_refuse: true
    expect: { entry: { not: { accountIds: { contains: $erin } } } }
    proves: add.active-agents-only
  - as: alice
    read: { conversation: $release }
    expect: { participants: { lacks: { accountId: { one_of: [$carol, $erin] } } } }
    proves: add.active-agents-only
  - as: alice
    add: { conversation: $release, accounts: [$dave] }
