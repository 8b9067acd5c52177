title: An agent who is added back reads every entry, from before, during and after each time away
fixture: two-departed
http_only: true
steps:
  - times: 2
    steps:
      - as: alice
        post: { conversation: $release, text: "Time away ${n}" }
        save: missed
      - as: alice
        add: { conversation: $release, accounts: [$bob, $carol] }
        expect: { changed: true, entry: { accountIds: [$bob, $carol] } }
        given: readd.not-a-ban
      - as: alice
        entries: { conversation: $release, pages: all }
        save: all
      - for: { who: [$bob, $carol] }
        steps:
          - as: $who
            entries: { conversation: $release, limit: 4, pages: all }
            expect: { entries: { includes: $all.entries } }
            proves: readd.history
          - as: $who
            entries: { conversation: $release, after: $from_bob.entry.sequence, include: accounts, pages: all }
            expect: { entries: { includes: $all.entries.2.. } }
            proves: readd.history
      - as: bob
        leave: { conversation: $release }
      - as: admin
        remove: { conversation: $release, account: $carol }
