title: An admin who left or was removed can still read, but can't add
fixture: team
accounts:
  deputy: { role: admin }
steps:
  - as: admin
    create: { accounts: [$bob, $admin, $deputy] }
    save: release
  - as: admin
    remove: { conversation: $release, account: $deputy }
  - as: admin
    add: { conversation: $release, accounts: [$alice] }
  - as: admin
    leave: { conversation: $release }
  - effect: none
    proves: add.participants-only
    steps:
      - as: $who
        add: { conversation: $release, accounts: [$agent] }
        for: { who: [$admin, $deputy], agent: [$who, $carol] }
        expect: refused
        proves: add.participants-only
