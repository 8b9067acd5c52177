title: Notifications are asked for with each of their options
judges: client
fixture: three-unread
steps:
  - { as: bob, notification: { conversation: $first }, save: oldest }
  - { as: bob, ack: { notification: $oldest.id, through: $oldest.position }, proves: client.request }
  - { as: bob, notifications: {}, proves: client.request }
  - { as: bob, notifications: { filter: all, limit: 1, pages: 3 }, proves: client.request }
  - { as: bob, notifications: { limit: 100 }, proves: client.request }
  - { as: admin, notifications: { account: $bob, filter: all, limit: 2, pages: 2 }, proves: client.request }
  - { as: admin, status: { account: $bob }, proves: client.request }
  # The batch goes through the position that was given, not through the newest.
  - { as: bob, ack_all: { through: $oldest.position }, proves: client.request }
