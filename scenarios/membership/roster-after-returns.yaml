title: An agent who returns is a participant once, and none after its next departure
fixture: two-departed
steps:
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol, $dave] }
    expect: { changed: true, entry: { accountIds: { includes: [$bob, $carol] } } }
    given: readd.not-a-ban
  - as: admin
    read: { conversation: $release }
    expect: { participants: [{ accountId: $alice }, { accountId: $bob }, { accountId: $carol }, { accountId: $dave }] }
    proves: membership.roster
  - as: carol
    leave: { conversation: $release }
  - as: admin
    remove: { conversation: $release, account: $bob }
  - as: admin
    read: { conversation: $release, include: accounts }
    expect: { participants: [{ accountId: $alice }, { accountId: $dave }] }
    proves: membership.roster
  - as: admin
    list: { limit: 50, pages: all }
    expect: { conversations: [{ participants: [{ accountId: $alice }, { accountId: $dave }] }] }
    proves: membership.roster
