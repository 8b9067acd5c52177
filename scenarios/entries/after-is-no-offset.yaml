title: After a small gap, a marker still counts sequences and not rows
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: release
  - next_sequence: { conversation: $release, next: "4" }
  - as: alice
    post: { conversation: $release, text: "Past the gap ${n}" }
    times: 5
    save: later
  - as: bob
    entries: { conversation: $release, after: $marker, pages: all }
    for: { marker: ["2", "3"] }
    expect: { entries: $later.*.entry }
    proves: entries.complete
  - as: bob
    entries: { conversation: $release, after: "4", pages: all }
    expect: { entries: { ends_with: [$later.1.entry, $later.2.entry, $later.3.entry, $later.4.entry] } }
    proves: entries.complete
