title: Access ends with every departure, for the creator too, whatever was read just before
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $carol, $dave] }
    save: release
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: other
  - for: { round: [{ leaves: $alice, removed: $bob }, { leaves: $bob, removed: $alice }] }
    steps:
      - as: $who
        entries: { conversation: $release, after: "1", limit: 5, include: accounts }
        for: { who: [$alice, $bob] }
      - as: $round.leaves
        leave: { conversation: $release }
      - as: admin
        remove: { conversation: $release, account: $round.removed }
      - for: { who: [$alice, $bob] }
        steps:
          - as: $who
            entries: { conversation: $release, after: "1", limit: 5, include: accounts }
            expect: refused
            proves: departed.no-access
          - as: $who
            read: { conversation: $release, include: accounts }
            expect: refused
            proves: departed.no-access
          - as: $who
            list: { limit: 1, pages: all }
            expect: { conversations: { lacks: { conversationId: $release } } }
            proves: departed.no-access
      - effect: none
        proves: departed.no-access
        steps:
          - as: $who
            post: { conversation: $release, text: One more thing }
            for: { who: [$alice, $bob] }
            expect: refused
            proves: departed.no-access
          - as: $who
            add: { conversation: $release, accounts: [$admin] }
            for: { who: [$alice, $bob] }
            expect: refused
            proves: departed.no-access
      - as: carol
        add: { conversation: $release, accounts: [$alice, $bob] }
        expect: { changed: true, entry: { accountIds: [$alice, $bob] } }
        given: readd.not-a-ban
