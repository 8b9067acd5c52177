title: A cursor of one order never continues the other
fixture: interleaved-list
http_only: true
steps:
  - as: bob
    list: { order: activity, limit: 1, until: $shared.4 }
    save: newest_first
  - as: bob
    list: { order: created, limit: 1, until: $shared.2 }
    save: oldest_first
  - as: bob
    list: { order: created, after: $newest_first.nextCursor, pages: all }
    may_refuse: true
    expect: { conversations: { lacks: { one_of: [...$shared.4..] } } }
    proves: list.activity
  - as: bob
    list: { order: activity, after: $oldest_first.nextCursor, pages: all }
    may_refuse: true
    expect: { conversations: { lacks: { one_of: [...$shared.0..3] } } }
    proves: list.activity
