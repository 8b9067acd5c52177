title: Adds fill a conversation to 100 and no further, counting only those who take part now
fixture: team
accounts:
  crowd: { count: 97 }
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: hall
  - as: alice
    add: { conversation: $hall, accounts: $crowd }
    proves: create.participants
  - as: bob
    add: { conversation: $hall, accounts: [$carol, $dave] }
    may_refuse: true
    expect: { entry: { accountIds: { count: 1 } } }
    proves: create.participants
  - as: bob
    add: { conversation: $hall, accounts: [$alice, $carol] }
    proves: create.participants
  - as: bob
    add: { conversation: $hall, accounts: [$admin] }
    expect: refused
    proves: create.participants
  - as: alice
    leave: { conversation: $hall }
  - as: bob
    add: { conversation: $hall, accounts: [$admin] }
    proves: create.participants
  - as: bob
    add: { conversation: $hall, accounts: [$alice] }
    expect: refused
    proves: create.participants
  - as: bob
    read: { conversation: $hall }
    expect: { participants: { count: 100 } }
    proves: create.participants
