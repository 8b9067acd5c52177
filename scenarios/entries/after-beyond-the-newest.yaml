title: A read after a sequence that no entry has reached shows nothing
fixture: release-review
steps:
  - as: bob
    entries: { conversation: $release, after: { plus: [$opening.entry.sequence, $distance] } }
    for: { distance: [1, 1000000] }
    may_refuse: true
    expect: { entries: [] }
    proves: entries.after-exclusive
