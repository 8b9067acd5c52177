title: The latest entry is the newest message, or the creation before there is one
fixture: mixed-history
steps:
  - as: bob
    post: { conversation: $release, text: The last word }
    save: last
  - as: alice
    add: { conversation: $release, accounts: [$admin] }
  - as: bob
    create: { accounts: [$alice, $bob, $dave] }
    save: quiet
  - as: dave
    leave: { conversation: $quiet }
  - as: alice
    list: { include: latest_entry, order: $order, limit: 1, pages: all }
    for: { order: [created, activity] }
    expect:
      conversations:
        any_order:
          - conversationId: $release
            latestEntry:
              kind: message
              sequence: $last.entry.sequence
              actorId: $bob
              createdAt: $last.entry.createdAt
              preview: The last word
              truncated: false
              referenceCount: 0
          - conversationId: $quiet
            latestEntry: { kind: created, sequence: "1", actorId: $bob, accountIds: { includes: [$alice, $dave] } }
    proves: list.activity
  - as: alice
    list: { order: activity, pages: all }
    expect: { conversations: { each: { latestEntry: { absent: true } } } }
    proves: list.activity
