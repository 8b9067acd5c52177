title: The first entry of the largest conversation names all the others
fixture: team
accounts:
  crowd: { count: 98 }
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice, ...$crowd] }
    save: hall
  - as: bob
    entries: { conversation: $hall, pages: all }
    expect: { entries: [{ kind: created, actorId: $alice, accountIds: { includes: [$bob, ...$crowd] } }] }
    proves: create.first-entry
