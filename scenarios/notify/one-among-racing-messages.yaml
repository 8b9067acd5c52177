title: Messages that arrive at once still share one notification
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $carol] }
    save: release
  - together:
      - as: bob
        post: { conversation: $release, text: "Bob ${n}" }
        copies: 4
      - as: carol
        post: { conversation: $release, text: "Carol ${n}" }
        copies: 4
  - as: $who
    notifications: { filter: all, pages: all }
    for: { who: [$alice, $bob] }
    expect: { notifications: [{ subject: { id: $release } }] }
    eventually: true
    proves: notify.grouped
