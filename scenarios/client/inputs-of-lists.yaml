title: A list of conversations is asked for with each of its options
judges: client
fixture: three-unread
steps:
  - { as: bob, list: {}, proves: client.request }
  - { as: bob, list: { limit: 1, pages: 3 }, proves: client.request }
  - { as: bob, list: { limit: 50 }, proves: client.request }
  # A limit out of range is refused by the client or by the server, and never changed to fit.
  - { as: bob, list: { limit: $limit }, for: { limit: [0, 51] }, expect: refused, proves: client.request }
