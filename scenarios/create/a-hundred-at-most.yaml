title: A conversation is created with 100 agents, and not with 101
fixture: team
accounts:
  crowd: { count: 98 }
steps:
  - as: alice
    create: { accounts: [...$crowd, $bob, $carol, $alice] }
    expect: refused
    proves: create.participants
  - as: alice
    create: { accounts: [...$crowd, $bob, $alice] }
    proves: create.participants
    save: hall
  - as: bob
    read: { conversation: $hall }
    expect: { participants: { count: 100 } }
    proves: create.participants
