title: A page has a continuation while even one entry follows it, of whatever kind
fixture: mixed-history
http_only: true
steps:
  - as: bob
    entries: { conversation: $release, limit: $limit }
    for: { limit: [1, 4, 7, 8, 11] }
    expect: { nextAfter: { not: null } }
    proves: entries.null-continuation
  - as: alice
    leave: { conversation: $release }
  - as: $who
    entries: { conversation: $release, after: $decisions.0.entry.sequence, limit: 2, include: accounts }
    for: { who: [$bob, $admin] }
    expect: { nextAfter: { not: null } }
    proves: entries.null-continuation
  - as: bob
    entries: { conversation: $release, limit: 12 }
    expect: { nextAfter: { not: null } }
    proves: entries.null-continuation
