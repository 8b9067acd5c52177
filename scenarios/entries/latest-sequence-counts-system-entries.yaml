title: A join, a leave and a removal each move latestSequence, on every route that shows it
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $carol] }
    save: release
  - value: { entry: { sequence: "1" } }
    save: newest
  - &check
    steps:
      - as: bob
        entries: { conversation: $release, limit: 1 }
        expect: { latestSequence: $newest.entry.sequence }
        proves: entries.latest-sequence
      - as: bob
        read: { conversation: $release }
        expect: { latestSequence: $newest.entry.sequence }
        proves: entries.latest-sequence
      - as: bob
        list: { limit: 50, pages: all }
        expect: { conversations: { each: { latestSequence: $newest.entry.sequence } } }
        proves: entries.latest-sequence
  - as: alice
    post: { conversation: $release, text: A message }
    save: newest
  - *check
  - as: alice
    add: { conversation: $release, accounts: [$dave] }
    save: newest
  - *check
  - as: carol
    leave: { conversation: $release }
    save: newest
  - *check
  - as: admin
    remove: { conversation: $release, account: $dave }
    save: newest
  - *check
