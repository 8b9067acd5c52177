title: An agent who was added back can be removed again
fixture: two-departed
steps:
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol] }
    expect: { changed: true, entry: { accountIds: [$bob, $carol] } }
    given: readd.not-a-ban
  - as: admin
    remove: { conversation: $release, account: $who }
    for: { who: [$bob, $carol] }
    expect: { changed: true, entry: { kind: removed, accountIds: [$who], sequence: { above: $removed.entry.sequence } } }
    proves: remove.admin-only
