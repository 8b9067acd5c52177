title: The size of a page includes the escapes that JSON requires
fixture: release-review
http_only: true
steps:
  - as: alice
    fill: { conversation: $release, bytes: 1048577, with: "\"\\\n\u0001" }
    save: all
  - as: bob
    entries: { conversation: $release, limit: 50, pages: all }
    expect: { entries: $all.entries, nextAfter: null }
    proves: entries.size-limit
