title: Entries read as their mutations returned them, and stay so while the participants change
fixture: mixed-history
steps:
  - as: bob
    entries: { conversation: $release, pages: all }
    expect: { entries: { includes: $history } }
    proves: entries.immutable
    save: before
  - as: bob
    add: { conversation: $release, accounts: [$admin] }
  - as: alice
    leave: { conversation: $release }
  - as: bob
    post: { conversation: $release, text: Finding 1 }
  - as: $who
    entries: { conversation: $release, include: accounts, pages: all }
    for: { who: [$bob, $admin] }
    expect: { entries: { includes: $before.entries } }
    proves: entries.immutable
