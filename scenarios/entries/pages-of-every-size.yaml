title: No entry is lost or repeated, wherever the pages break
fixture: mixed-history
http_only: true
steps:
  - as: bob
    entries: { conversation: $release, after: "0", limit: $limit, pages: all }
    for: { limit: [1, 2, 3, 5, 6, 11, 12, 13] }
    expect: { entries: { any_order: [{ kind: created }, ...$history] }, nextAfter: null }
    proves: entries.complete
  - as: $who
    entries: { conversation: $release, limit: $limit, include: accounts, pages: all }
    for: { who: [$alice, $admin], limit: [2, 5] }
    expect: { entries: { any_order: [{ kind: created }, ...$history] }, nextAfter: null }
    proves: entries.complete
