title: Whoever remains can add back an agent who left or was removed, again and again
fixture: two-departed
steps:
  - as: dave
    add: { conversation: $release, accounts: [$agent] }
    for: { agent: [$bob, $carol] }
    expect: { changed: true, entry: { kind: joined, accountIds: [$agent] } }
    proves: readd.not-a-ban
  - as: bob
    leave: { conversation: $release }
  - as: admin
    remove: { conversation: $release, account: $carol }
  - as: alice
    add: { conversation: $release, accounts: [$carol, $bob] }
    expect: { changed: true, entry: { kind: joined, accountIds: [$carol, $bob] } }
    proves: readd.not-a-ban
  - as: admin
    remove: { conversation: $release, account: $alice }
  - as: carol
    add: { conversation: $release, accounts: [$alice] }
    expect: { changed: true, entry: { kind: joined, accountIds: [$alice] } }
    proves: readd.not-a-ban
  - for: { who: [$alice, $bob, $carol] }
    steps:
      - as: $who
        post: { conversation: $release, text: Back again }
        proves: readd.not-a-ban
      - as: $who
        list: { limit: 50, pages: all }
        expect: { conversations: [{ conversationId: $release }] }
        proves: readd.not-a-ban
