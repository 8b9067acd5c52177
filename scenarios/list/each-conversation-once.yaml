title: Following nextCursor yields each visible conversation once
fixture: interleaved-list
steps:
  - as: bob
    list: { limit: 2, pages: all }
    expect: { conversations: { any_order: $shared }, nextCursor: null }
    proves: list.complete
