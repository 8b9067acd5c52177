title: An ID in both letter cases does not count as two agents
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$alice, { upper: $alice }] }
    expect: refused
    proves: create.participants
  - as: alice
    create: { accounts: [$alice, $bob] }
