title: Several agents are added at once, in one entry
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: release
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin, $carol] }
    expect: { changed: true, entry: { kind: joined, accountIds: [$dave, $admin, $carol] } }
    proves: add.by-participant
  - as: alice
    entries: { conversation: $release, pages: all }
    expect: { entries: { any_order: [{ kind: created }, { kind: joined, accountIds: [$dave, $admin, $carol] }] } }
    proves: add.by-participant
  - as: $who
    read: { conversation: $release }
    for: { who: [$dave, $carol] }
    proves: add.by-participant
