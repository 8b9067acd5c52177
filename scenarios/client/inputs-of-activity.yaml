title: The order and the additions of a list are passed on, also with a cursor
judges: client
fixture: three-unread
steps:
  - { as: bob, list: { order: activity, limit: 2, pages: 2 }, proves: client.request }
  - as: bob
    list: { include: $words, limit: 2, pages: 2 }
    for: { words: [accounts, latest_entry, "latest_entry,accounts"] }
    proves: client.result
