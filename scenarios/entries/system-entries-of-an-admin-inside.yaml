title: An admin who takes part is named as the actor of its adds and removals
fixture: team
steps:
  - as: alice
    create: { accounts: [$alice, $admin, $bob] }
    save: release
  - as: admin
    add: { conversation: $release, accounts: [$carol] }
  - as: admin
    remove: { conversation: $release, account: $alice }
  - as: admin
    leave: { conversation: $release }
  - as: bob
    entries: { conversation: $release, pages: all }
    expect:
      entries:
        includes:
          - { kind: joined, actorId: $admin, accountIds: [$carol] }
          - { kind: removed, actorId: $admin, accountIds: [$alice] }
          - { kind: left, actorId: $admin, accountIds: [$admin] }
    proves: entries.system
