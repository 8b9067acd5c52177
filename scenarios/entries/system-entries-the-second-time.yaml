title: A return, and a second departure, name who acted this time
fixture: two-departed
http_only: true
steps:
  - for: { agent: [$bob, $carol] }
    steps:
      - as: dave
        add: { conversation: $release, accounts: [$agent] }
        expect: { changed: true }
        given: readd.not-a-ban
        also:
          - { expect: { entry: { kind: joined, actorId: $dave, accountIds: [$agent] } }, proves: entries.system }
  - as: carol
    leave: { conversation: $release }
    expect: { entry: { kind: left, actorId: $carol, accountIds: [$carol] } }
    proves: entries.system
  - as: admin
    remove: { conversation: $release, account: $bob }
    expect: { entry: { kind: removed, actorId: $admin, accountIds: [$bob] } }
    proves: entries.system
