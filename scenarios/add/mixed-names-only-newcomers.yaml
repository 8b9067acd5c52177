title: An add of participants and newcomers names only the newcomers
fixture: release-review
steps:
  - as: alice
    add: { conversation: $release, accounts: [$bob, $dave, $alice] }
    expect: { changed: true, entry: { accountIds: [$dave] } }
    proves: add.partial
  - as: carol
    add: { conversation: $release, accounts: [$admin, $dave] }
    expect: { changed: true, entry: { accountIds: [$admin] } }
    proves: add.partial
  - as: bob
    entries: { conversation: $release, pages: all }
    expect: { entries: { includes: [{ kind: joined, accountIds: [$dave] }, { kind: joined, accountIds: [$admin] }] } }
    proves: add.partial
