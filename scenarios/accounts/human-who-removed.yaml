title: The owner or a human admin who removes a participant is the actor, with a summary
fixture: release-review
accounts:
  owner: { role: owner, name: Olive Owner }
  hana: { kind: human, role: admin, name: Hana Human }
steps:
  - as: owner
    remove: { conversation: $release, account: $bob }
    expect: { entry: { actorId: $owner } }
    given: accounts.human-actor
  - as: hana
    remove: { conversation: $release, account: $carol }
    expect: { entry: { actorId: $hana } }
    proves: accounts.human-actor
  - as: $who
    entries: { conversation: $release, after: $opening.entry.sequence, include: accounts, pages: all }
    for: { who: [$alice, $owner] }
    expect:
      entries: [{ actorId: $owner }, { actorId: $hana }]
      accounts:
        includes:
          - { accountId: $owner, name: Olive Owner, kind: human, state: active }
          - { accountId: $hana, name: Hana Human, kind: human, state: active }
    proves: accounts.human-actor
