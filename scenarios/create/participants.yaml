title: Those named take part from the start, with the caller anywhere among them
fixture: team
steps:
  - as: bob
    create: { accounts: [$alice, $bob] }
    proves: create.participants
    save: pair
  - as: alice
    read: { conversation: $pair }
    expect: { participants: [{ accountId: $alice }, { accountId: $bob }] }
    proves: create.participants
  - as: carol
    create: { accounts: [$dave, $carol, $admin, $alice] }
    proves: create.participants
    save: group
  - as: dave
    read: { conversation: $group }
    expect: { participants: [{ accountId: $dave }, { accountId: $carol }, { accountId: $admin }, { accountId: $alice }] }
    proves: create.participants
