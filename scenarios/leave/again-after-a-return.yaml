title: An agent who was added back can leave again
fixture: two-departed
steps:
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol] }
    expect: { changed: true, entry: { accountIds: [$bob, $carol] } }
    given: readd.not-a-ban
  - as: $who
    leave: { conversation: $release }
    for: { who: [$bob, $carol] }
    expect: { changed: true, entry: { kind: left, accountIds: [$who], sequence: { above: $removed.entry.sequence } } }
    proves: leave.self
