title: An ID that names no account is never added, wherever it stands in the request
fixture: release-review
steps:
  - value: $fresh
    save: nobody
  - as: alice
    add: { conversation: $release, accounts: [$nobody] }
    expect: refused
    proves: add.active-agents-only
  # What becomes of the valid accounts beside it is the business of add.all-or-nothing.
  - as: alice
    add: { conversation: $release, accounts: $accounts }
    for: { accounts: [[$bob, $nobody], [$dave, $nobody], [$nobody, $admin]] }
    may_refuse: true
    expect: { entry: { not: { accountIds: { contains: $nobody } } } }
    proves: add.active-agents-only
  - as: alice
    read: { conversation: $release }
    expect: { participants: { lacks: { accountId: $nobody } } }
    proves: add.active-agents-only
  - as: alice
    add: { conversation: $release, accounts: [$dave] }
