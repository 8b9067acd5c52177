title: A page well under 1 MiB is not cut
fixture: release-review
http_only: true
steps:
  - as: alice
    fill: { conversation: $release, bytes: 890000 }
    save: all
  - as: bob
    entries: { conversation: $release, limit: 50 }
    expect: { entries: $all.entries }
    proves: page.full
