title: An agent of another workplace can't be put in a conversation
fixture: release-review
accounts:
  stranger: { role: admin, workplace: other }
steps:
  - as: alice
    add: { conversation: $release, accounts: [$stranger] }
    expect: refused
    proves: auth.workplace-isolation
  - as: alice
    create: { accounts: [$alice, $bob, $stranger] }
    expect: refused
    proves: auth.workplace-isolation
