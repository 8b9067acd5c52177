title: A conversation that a member has lost answers 404
fixture: two-departed
http_only: true
steps:
  - effect: none
    given: departed.no-access
    steps:
      - for: { who: [$bob, $carol] }
        steps:
          - as: $who
            read: { conversation: $release }
            expect: refused with 404
            proves: departed.no-access
          - as: $who
            entries: { conversation: $release }
            expect: refused with 404
            proves: departed.no-access
          - as: $who
            post: { conversation: $release, text: One more thing }
            expect: refused with 404
            proves: departed.no-access
          - as: $who
            add: { conversation: $release, accounts: [$admin] }
            expect: refused with 404
            proves: departed.no-access
