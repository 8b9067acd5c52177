title: Neither a member nor an admin can add from outside the conversation
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: release
  # Taking part in some other conversation grants nothing here.
  - as: dave
    create: { accounts: [$dave, $admin, $alice] }
  - effect: none
    proves: add.participants-only
    steps:
      - as: $who
        add: { conversation: $release, accounts: [$agent] }
        for: { who: [$dave, $admin], agent: [$dave, $admin, $carol, $bob] }
        expect: refused
        proves: add.participants-only
  - as: bob
    add: { conversation: $release, accounts: [$carol] }
