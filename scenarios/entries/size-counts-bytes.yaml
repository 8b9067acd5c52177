title: The size of a page is counted in bytes, not in characters
fixture: release-review
http_only: true
steps:
  - as: alice
    fill: { conversation: $release, bytes: 1048577, with: € }
    save: all
  - as: admin
    entries: { conversation: $release, pages: all }
    expect: { entries: $all.entries, nextAfter: null }
    proves: entries.size-limit
