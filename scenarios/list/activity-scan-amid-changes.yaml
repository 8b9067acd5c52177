title: A scan in activity order checks access on each page, and shows nothing twice
fixture: interleaved-list
http_only: true
steps:
  - as: bob
    list: { order: activity, limit: 2, until: $shared.5 }
    save: scan
  - as: alice
    create: { accounts: [$bob, $alice] }
  - as: alice
    post: { conversation: $shared.6.conversationId, text: News }
  - as: bob
    list: { order: activity, limit: 2, resume: $scan, pages: all }
    expect: { conversations: { any_order: $shared } }
    proves: list.activity
  - as: admin
    remove: { conversation: $shared.1.conversationId, account: $bob }
  - as: bob
    list: { order: activity, limit: 2, resume: $scan, pages: all }
    may_refuse: true
    expect: { conversations: { lacks: $shared.1 } }
    proves: list.authority-per-page
  - as: admin
    list: { order: activity, limit: 2, until: $shared.6 }
    save: lent
  - as: bob
    list: { order: activity, after: $lent.nextCursor, pages: all }
    may_refuse: true
    expect: { conversations: { lacks: { one_of: [...$hidden] } } }
    proves: list.cursor-no-authority
