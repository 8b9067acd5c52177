title: Starting a second scan does not move the bound of the first
fixture: interleaved-list
http_only: true
steps:
  - as: bob
    list: { limit: 3 }
    save: scan
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: newer
  - as: bob
    list: { limit: 3 }
  - as: bob
    list: { limit: 3, resume: $scan, pages: all }
    expect: { conversations: { lacks: { conversationId: $newer } } }
    proves: list.upper-bound
