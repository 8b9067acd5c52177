title: No conversation is lost or repeated, wherever the pages break
fixture: interleaved-list
http_only: true
steps:
  - as: bob
    list: { limit: $limit, pages: all }
    for: { limit: [1, 3, 6, 7, 8] }
    expect: { conversations: { any_order: $shared }, nextCursor: null }
    proves: list.complete
  - as: admin
    list: { limit: 50, pages: all }
    save: whole
  - as: admin
    list: { limit: $limit, pages: all }
    for: { limit: [1, 4, 13, 14] }
    expect: { conversations: { any_order: $whole.conversations }, nextCursor: null }
    proves: list.complete
