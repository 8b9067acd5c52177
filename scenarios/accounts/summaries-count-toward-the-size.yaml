title: A page that only its summaries would take over 1 MiB is cut
fixture: release-review
steps:
  - as: alice
    fill: { conversation: $release, bytes: 1048577, include: accounts }
    save: all
  - as: bob
    entries: { conversation: $release, limit: 50, include: accounts, pages: all }
    expect: { entries: $all.entries, nextAfter: null }
    proves: accounts.size-limit
