title: Adding a newcomer or a returner a second time changes nothing
fixture: two-departed
steps:
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol, $admin] }
    given: readd.not-a-ban
  - effect: none
    proves: add.no-op
    steps:
      - as: dave
        add: { conversation: $release, accounts: [$agent] }
        for: { agent: [$admin, $bob, $carol] }
        expect: { changed: false, entry: null }
        proves: add.no-op
      - as: alice
        add: { conversation: $release, accounts: [$bob, $carol, $admin] }
        expect: { changed: false, entry: null }
        proves: add.no-op
