title: A new scan finds what was created since, and what was joined behind the old cursor
fixture: interleaved-list
steps:
  - as: bob
    list: { limit: 4, until: $shared.2 }
  - as: admin
    list: { limit: 50, pages: all }
  - as: carol
    add: { conversation: $hidden.0.conversationId, accounts: [$bob] }
  - as: bob
    list: { limit: 4, pages: all }
    expect: { conversations: { contains: $hidden.0 } }
    proves: list.fresh-scan
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: newer
  - as: bob
    list: { limit: 4, pages: all }
    expect: { conversations: { contains: { conversationId: $newer } } }
    proves: list.fresh-scan
  - as: admin
    list: { limit: 50, pages: all }
    expect: { conversations: { contains: { conversationId: $newer } } }
    proves: list.fresh-scan
