title: A page that would be one byte over 1 MiB is cut, and the next page has the rest
fixture: release-review
steps:
  - as: alice
    fill: { conversation: $release, bytes: 1048577 }
    save: all
  - as: bob
    entries: { conversation: $release, limit: 50, pages: all }
    expect: { entries: $all.entries, nextAfter: null }
    proves: entries.size-limit
