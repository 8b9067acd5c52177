title: Each limit from 1 to 50 is accepted for entries, and kept to
fixture: mixed-history
http_only: true
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 41
  - as: bob
    entries: { conversation: $release, limit: $n }
    times: 50
    expect: { pages: { each: { at_most: $n } } }
    proves: page.limit
  - as: admin
    entries: { conversation: $release, after: "1", limit: $limit, include: accounts, pages: 3 }
    for: { limit: [1, 4, 50] }
    expect: { pages: { each: { at_most: $limit } } }
    proves: page.limit
