title: A member, a latecomer, an admin and the creator can each leave
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $carol, $admin] }
    save: release
  - as: alice
    add: { conversation: $release, accounts: [$dave] }
  - for: { who: [$alice, $dave, $admin, $bob] }
    steps:
      - as: $who
        leave: { conversation: $release }
        expect: { conversationId: $release, changed: true, entry: { kind: left, accountIds: [$who] } }
        proves: leave.self
      - value: { kind: left, accountIds: [$who] }
    save: departures
  - as: carol
    entries: { conversation: $release, pages: all }
    expect: { entries: { any_order: [{ kind: created }, { kind: joined }, ...$departures] } }
    proves: leave.self
