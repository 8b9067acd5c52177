title: Entries that arrive between two pages come after the older ones, and displace none
fixture: mixed-history
steps:
  - as: bob
    entries: { conversation: $release, limit: 4 }
    save: scan
  - as: alice
    post: { conversation: $release, text: "Meanwhile ${n}" }
    times: 3
    save: meanwhile
  - as: bob
    entries: { conversation: $release, limit: 4, resume: $scan, pages: all }
    expect: { entries: { any_order: [{ kind: created }, ...$history, ...$meanwhile.*.entry] }, nextAfter: null }
    proves: entries.complete
