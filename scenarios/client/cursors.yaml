title: Cursors that start with a dash, or need escaping, go back as they came
judges: client
fixture: three-unread
steps:
  - fault: { fault: awkward-cursors }
  - { as: bob, list: { limit: 1, pages: 3 }, proves: client.opaque-cursor }
  - { as: bob, notifications: { limit: 1, pages: 3 }, proves: client.opaque-cursor }
