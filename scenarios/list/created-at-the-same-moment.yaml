title: Conversations that were created at once are each listed, and each notified, once
fixture: team
http_only: true
steps:
  # A cursor that is made of a timestamp loses ties.
  - copies: 12
    steps:
      - as: alice
        create: { accounts: [$bob, $alice] }
  - as: $who
    list: { limit: 1, pages: all }
    for: { who: [$bob, $admin] }
    expect: { conversations: { count: 12 } }
    proves: list.complete
  - as: bob
    notifications: { limit: 100, pages: all }
    expect: { notifications: { count: 12 } }
    eventually: true
    given: notify.added
  - as: bob
    notifications: { limit: 1, pages: all }
    expect: { notifications: { count: 12 } }
    proves: notify.pages
