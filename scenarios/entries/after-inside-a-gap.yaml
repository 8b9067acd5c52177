title: The bound is a number, whether or not an entry has it
fixture: release-review
steps:
  - next_sequence: { conversation: $release, next: "50000" }
  - as: alice
    post: { conversation: $release, text: "Past the gap ${n}" }
    times: 3
    save: later
  - as: bob
    entries: { conversation: $release, after: $marker, limit: 2, pages: all }
    for: { marker: [$opening.entry.sequence, "9999", "49999"] }
    expect: { entries: { ends_with: $later.*.entry } }
    proves: entries.complete
  - as: bob
    entries: { conversation: $release, after: "50000" }
    expect: { entries: { each: { sequence: { above: "50000" } } } }
    proves: entries.after-exclusive
