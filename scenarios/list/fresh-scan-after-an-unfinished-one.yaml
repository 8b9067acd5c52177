title: A new scan does not keep the bound of one that was given up
fixture: interleaved-list
http_only: true
steps:
  - for: { who: [$bob, $admin] }
    steps:
      - as: $who
        list: { limit: 2 }
      - as: alice
        create: { accounts: [$bob, $alice] }
        save: newer
      - as: $who
        list: { limit: 2, pages: all }
        expect: { conversations: { contains: { conversationId: $newer } } }
        proves: list.fresh-scan
