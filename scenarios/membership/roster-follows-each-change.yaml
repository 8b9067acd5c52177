title: The participants reflect each add, leave and removal, in that conversation alone
fixture: release-review
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $carol] }
    save: other
  - as: alice
    read: { conversation: $release }
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin] }
  - value: [{ accountId: $alice }, { accountId: $bob }, { accountId: $carol }, { accountId: $dave }, { accountId: $admin }]
    save: roster
  - &check
    steps:
      - as: dave
        read: { conversation: $release }
        expect: { participants: $roster }
        proves: membership.roster
      - as: dave
        list: { limit: 50, pages: all }
        expect: { conversations: { contains: { conversationId: $release, participants: $roster } } }
        proves: membership.roster
  - as: alice
    leave: { conversation: $release }
  - value: $roster.1..
    save: roster
  - *check
  - as: admin
    remove: { conversation: $release, account: $bob }
  - value: $roster.1..
    save: roster
  - *check
  - as: admin
    read: { conversation: $other, include: accounts }
    expect: { participants: [{ accountId: $alice }, { accountId: $bob }, { accountId: $carol }] }
    proves: membership.roster
