title: Following nextAfter yields the whole conversation
fixture: mixed-history
steps:
  - as: bob
    entries: { conversation: $release, limit: 4, pages: all }
    expect: { entries: { any_order: [{ kind: created }, ...$history] }, nextAfter: null }
    proves: entries.complete
  - as: bob
    entries: { conversation: $release, after: $joined.entry.sequence, limit: 3, include: accounts, pages: all }
    expect: { entries: { includes: $history.4.. }, nextAfter: null }
    proves: entries.complete
