title: A member who left or was removed can't post, add another, or add itself
fixture: two-departed
steps:
  - effect: none
    proves: departed.no-access
    steps:
      - as: $who
        post: { conversation: $release, text: One more thing }
        for: { who: [$bob, $carol] }
        expect: refused
        proves: departed.no-access
      - as: $who
        add: { conversation: $release, accounts: [$agent] }
        for: { who: [$bob, $carol], agent: [$admin, $dave, $who] }
        expect: refused
        proves: departed.no-access
  - as: dave
    post: { conversation: $release, text: One more thing }
  - as: dave
    add: { conversation: $release, accounts: [$admin] }
