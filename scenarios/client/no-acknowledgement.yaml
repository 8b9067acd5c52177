title: Reading, posting and leaving acknowledge nothing
judges: client
fixture: three-unread
steps:
  - { as: bob, notifications: {}, proves: client.no-implicit-ack }
  - { as: bob, notifications: { filter: all }, proves: client.no-implicit-ack }
  - { as: bob, status: {}, proves: client.no-implicit-ack }
  - { as: bob, list: {}, proves: client.no-implicit-ack }
  - { as: bob, read: { conversation: $second }, proves: client.no-implicit-ack }
  - { as: bob, entries: { conversation: $second, limit: 1, pages: all }, proves: client.no-implicit-ack }
  - { as: bob, post: { conversation: $second, text: Read it }, proves: client.no-implicit-ack }
  - { as: bob, leave: { conversation: $second }, proves: client.no-implicit-ack }
  - { as: bob, entries: { conversation: $second }, expect: refused, proves: client.no-implicit-ack }
