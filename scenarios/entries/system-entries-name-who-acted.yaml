title: Each system entry names its real actor and the accounts that it affected
fixture: release-review
steps:
  - as: bob
    add: { conversation: $release, accounts: [$dave] }
    expect: { entry: { kind: joined, actorId: $bob, accountIds: [$dave], sequence: { above: $opening.entry.sequence } } }
    proves: entries.system
    save: joined
  - as: admin
    remove: { conversation: $release, account: $carol }
    expect: { entry: { kind: removed, actorId: $admin, accountIds: [$carol], sequence: { above: $joined.entry.sequence } } }
    proves: entries.system
    save: removed
  - as: dave
    leave: { conversation: $release }
    expect: { entry: { kind: left, actorId: $dave, accountIds: [$dave], sequence: { above: $removed.entry.sequence } } }
    proves: entries.system
    save: left
  - as: alice
    post: { conversation: $release, text: Just the two of us }
    expect: { entry: { sequence: { above: $left.entry.sequence } } }
    proves: entries.system
  - as: $who
    entries: { conversation: $release, pages: all }
    for: { who: [$bob, $admin] }
    expect:
      entries:
        includes:
          - { kind: joined, actorId: $bob, accountIds: [$dave] }
          - { kind: removed, actorId: $admin, accountIds: [$carol] }
          - { kind: left, actorId: $dave, accountIds: [$dave] }
    proves: entries.system
