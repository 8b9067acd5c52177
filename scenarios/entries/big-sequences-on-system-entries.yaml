title: Joins, leaves and removals keep big sequences exact too, up to the top of the range
fixture: release-review
http_only: true
steps:
  - next_sequence: { conversation: $release, next: "9007199254740995" }
  - as: alice
    add: { conversation: $release, accounts: [$dave] }
    expect: { entry: { sequence: "9007199254740995" } }
    proves: entries.big-sequences
    save: joined
  - as: bob
    read: { conversation: $release, include: accounts }
    expect:
      latestSequence: "9007199254740995"
      participants: { lacks: { joinedSequence: "9007199254740996" } }
    proves: entries.big-sequences
  - next_sequence: { conversation: $release, next: "10000000000000000" }
  - as: carol
    leave: { conversation: $release }
    expect: { entry: { sequence: "10000000000000000" } }
    proves: entries.big-sequences
    save: left
  - next_sequence: { conversation: $release, next: "9223372036854000001" }
  - as: admin
    remove: { conversation: $release, account: $dave }
    expect: { entry: { sequence: "9223372036854000001" } }
    proves: entries.big-sequences
    save: removed
  - as: bob
    post: { conversation: $release, text: Near the top }
    expect: { entry: { sequence: { above: "9223372036854000001" } } }
    proves: entries.big-sequences
    save: top
  # A double rounds this bound up to the very entry that comes next.
  - as: bob
    entries: { conversation: $release, after: "9999999999999999", pages: all }
    expect: { entries: [$left.entry, $removed.entry, $top.entry] }
    proves: entries.big-sequences
  - as: admin
    entries: { conversation: $release, after: $opening.entry.sequence, limit: 1, include: accounts, pages: all }
    expect: { entries: [$joined.entry, $left.entry, $removed.entry, $top.entry], latestSequence: $top.entry.sequence }
    proves: entries.big-sequences
