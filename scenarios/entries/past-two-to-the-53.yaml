title: Sequences that a double would round are exact in results, pages and bounds
fixture: release-review
steps:
  - next_sequence: { conversation: $release, next: "9007199254740993" }
  - as: alice
    post: { conversation: $release, text: A double rounds this one down }
    expect: { entry: { sequence: "9007199254740993" } }
    proves: entries.big-sequences
    save: odd
  - as: bob
    entries: { conversation: $release, after: "9007199254740992", pages: all }
    expect: { entries: { contains: { sequence: "9007199254740993" } }, latestSequence: "9007199254740993" }
    proves: entries.big-sequences
  - as: bob
    entries: { conversation: $release, after: "9007199254740993" }
    expect: { entries: [] }
    proves: entries.big-sequences
  - as: bob
    read: { conversation: $release }
    expect: { latestSequence: "9007199254740993" }
    proves: entries.big-sequences
  - as: bob
    list: { limit: 50, pages: all }
    expect: { conversations: [{ latestSequence: "9007199254740993" }] }
    proves: entries.big-sequences
  - as: alice
    post: { conversation: $release, text: "Onward ${n}" }
    times: 4
    expect: { entry: { sequence: { above: "9007199254740993" } } }
    given: entries.big-sequences
    save: onward
  - as: bob
    entries: { conversation: $release, after: $opening.entry.sequence, limit: 1, pages: all }
    expect: { entries: [$odd.entry, ...$onward.*.entry], latestSequence: $onward.-1.entry.sequence }
    proves: entries.big-sequences
