title: The latest entry of a listed conversation keeps a big sequence exact
fixture: release-review
steps:
  - next_sequence: { conversation: $release, next: "9007199254740993" }
  - as: alice
    post: { conversation: $release, text: A double rounds this one down }
  - as: bob
    list: { order: activity, include: latest_entry, pages: all }
    expect: { conversations: [{ latestSequence: "9007199254740993", latestEntry: { sequence: "9007199254740993" } }] }
    proves: entries.big-sequences
