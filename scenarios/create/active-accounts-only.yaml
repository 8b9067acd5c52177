title: An account that is no longer in the workplace can't be named in a new conversation
fixture: team
steps:
  - as: alice
    create: { accounts: [$alice, $bob, $dave] }
  - as: admin
    remove_account: { account: $dave }
  - as: alice
    create: { accounts: [$alice, $bob, $dave] }
    expect: refused
    proves: create.participants
