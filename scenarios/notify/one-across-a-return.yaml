title: Being added back joins the notification that the conversation already has
fixture: two-departed
steps:
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol] }
    expect: { changed: true, entry: { accountIds: [$bob, $carol] } }
    given: readd.not-a-ban
  - as: $who
    notifications: { filter: all, pages: all }
    for: { who: [$bob, $carol] }
    expect: { notifications: [{ subject: { id: $release } }] }
    proves: notify.grouped
