title: The creator, another participant and a newcomer can each add an agent
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: release
  - as: $turn.by
    add: { conversation: $release, accounts: [$turn.agent] }
    for:
      turn:
        - { by: $bob, agent: $carol }
        - { by: $carol, agent: $dave }
        - { by: $alice, agent: $admin }
    expect: { conversationId: $release, changed: true, entry: { kind: joined, accountIds: [$turn.agent] } }
    proves: add.by-participant
  - as: $who
    post: { conversation: $release, text: Glad to be here }
    for: { who: [$carol, $dave] }
    proves: add.by-participant
