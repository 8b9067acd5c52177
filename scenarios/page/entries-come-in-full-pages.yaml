title: A page of entries is full unless it is the last
fixture: mixed-history
http_only: true
steps:
  - as: bob
    entries: { conversation: $release, limit: 5, include: accounts, pages: all }
    expect: { pages: { starts_with: [5, 5] } }
    proves: page.full
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 39
  - as: bob
    entries: { conversation: $release, limit: 50 }
    expect: { pages: [50] }
    proves: page.full
