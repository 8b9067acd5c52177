title: The bound holds for an admin, and when the conversations that marked it are deleted
fixture: interleaved-list
http_only: true
steps:
  - as: admin
    list: { limit: 4 }
    save: by_admin
  - as: dave
    list: { limit: 2 }
    save: by_dave
  - as: admin
    delete: { conversation: $row.conversationId }
    for: { row: [$hidden.6, $hidden.4] }
  - as: carol
    create: { accounts: [$carol, $dave] }
    times: 2
    save: newer
  - as: admin
    list: { limit: 4, resume: $by_admin, pages: all }
    expect: { conversations: { lacks: { conversationId: { one_of: [$newer.0, $newer.1] } } } }
    proves: list.upper-bound
  - as: dave
    list: { limit: 2, resume: $by_dave, pages: all }
    expect: { conversations: { lacks: { conversationId: { one_of: [$newer.0, $newer.1] } } } }
    proves: list.upper-bound
