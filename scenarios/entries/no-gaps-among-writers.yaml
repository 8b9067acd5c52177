title: Readers who keep resuming while others post miss nothing
fixture: release-review
http_only: true
steps:
  - together:
      - copies: 3
        steps:
          - as: alice
            post: { conversation: $release, text: From Alice }
            times: 8
      - copies: 3
        steps:
          - as: bob
            post: { conversation: $release, text: From Bob }
            times: 8
      - as: carol
        follow: { conversation: $release }
        save: by_carol
      - as: admin
        follow: { conversation: $release, limit: 50 }
        save: by_admin
  - as: carol
    entries: { conversation: $release, limit: 50, pages: all }
    expect: { entries: { count: 50 } }
    given: entries.no-gaps-under-load
    save: all
  - value: $seen.entries
    for: { seen: [$by_carol, $by_admin] }
    expect: { includes: $all.entries }
    proves: entries.no-gaps-under-load
