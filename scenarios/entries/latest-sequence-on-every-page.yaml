title: The first, a middle, the last and an empty page all give the newest sequence
fixture: mixed-history
steps:
  - value: $decisions.-1.entry.sequence
    save: newest
  - as: bob
    entries: { conversation: $release, after: $marker, limit: 2 }
    for: { marker: ["0", $joined.entry.sequence, $decisions.1.entry.sequence, $newest] }
    expect: { latestSequence: $newest }
    proves: entries.latest-sequence
  - as: admin
    entries: { conversation: $release, limit: 2, include: accounts }
    expect: { latestSequence: $newest }
    proves: entries.latest-sequence
  - as: bob
    entries: { conversation: $release, after: { plus: [$newest, 1000] } }
    may_refuse: true
    expect: { latestSequence: $newest }
    proves: entries.latest-sequence
