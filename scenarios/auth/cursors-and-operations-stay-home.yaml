title: A cursor or an operation ID of this workplace reveals nothing in another
fixture: interleaved-list
accounts:
  stranger: { role: admin, workplace: other }
  neighbour: { workplace: other }
http_only: true
steps:
  - as: admin
    list: { limit: 2 }
    save: scan
  - as: stranger
    list: { after: $scan.nextCursor, pages: all }
    may_refuse: true
    expect: { conversations: [] }
    proves: auth.workplace-isolation
  - as: alice
    create: { accounts: [$alice, $bob], operation: create }
    save: here
  - as: stranger
    create: { accounts: [$stranger, $neighbour], operation: create }
    may_refuse: true
    expect: { conversationId: { not: $here } }
    proves: auth.workplace-isolation
