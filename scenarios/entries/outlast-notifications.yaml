title: An agent who was offline for more than 30 days finds its conversation and catches up
fixture: mixed-history
steps:
  - clock: 31 days
  - as: bob
    list: { pages: all }
    expect: { conversations: [{ conversationId: $release }] }
    proves: entries.retention
  - as: bob
    entries: { conversation: $release, after: $opening.entry.sequence, pages: all }
    expect: { entries: { includes: $history.1.. } }
    proves: entries.retention
  - as: alice
    post: { conversation: $release, text: Still here }
    proves: entries.retention
    save: later
  - clock: 400 days
  - for: { who: [$bob, $admin] }
    steps:
      - as: $who
        list: { pages: all }
        expect: { conversations: { contains: { conversationId: $release } } }
        given: entries.retention
      - as: $who
        entries: { conversation: $release, pages: all }
        expect: { entries: { includes: [{ kind: created }, ...$history, $later.entry] } }
        proves: entries.retention
