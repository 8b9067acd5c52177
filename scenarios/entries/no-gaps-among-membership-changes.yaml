title: A resuming reader misses nothing when system entries race with messages
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: release
  - together:
      - as: alice
        post: { conversation: $release, text: "Message ${n}" }
        times: 16
      - times: 4
        steps:
          - as: alice
            add: { conversation: $release, accounts: [$carol] }
            given: readd.not-a-ban
          - as: carol
            leave: { conversation: $release }
      - times: 4
        steps:
          - as: bob
            add: { conversation: $release, accounts: [$dave] }
            given: readd.not-a-ban
          - as: admin
            remove: { conversation: $release, account: $dave }
      - as: bob
        follow: { conversation: $release }
        save: seen
  - as: bob
    entries: { conversation: $release, limit: 50, pages: all }
    save: all
  - value: $seen.entries
    expect: { includes: $all.entries }
    proves: entries.no-gaps-under-load
