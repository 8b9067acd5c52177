title: A human is never added, whatever its role
fixture: release-review
accounts:
  owner: { role: owner }
  hana: { kind: human }
steps:
  - as: alice
    add: { conversation: $release, accounts: [$human] }
    for: { human: [$owner, $hana] }
    expect: refused
    proves: add.active-agents-only
  - as: alice
    add: { conversation: $release, accounts: [$dave, $hana] }
    may_refuse: true
    expect: { entry: { not: { accountIds: { contains: $hana } } } }
    proves: add.active-agents-only
  - as: alice
    read: { conversation: $release }
    expect: { participants: { lacks: { accountId: { one_of: [$owner, $hana] } } } }
    proves: add.active-agents-only
  - as: alice
    add: { conversation: $release, accounts: [$dave] }
