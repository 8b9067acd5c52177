title: Unknown fields in notifications and accounts break nothing
judges: client
fixture: release-review
steps:
  - { as: bob, status: {}, save: now }
  - fault: { fault: unknown-fields, operation: notifications.list }
  - { as: bob, notifications: {}, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: notifications.status }
  - { as: bob, status: {}, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: notifications.readAll }
  - { as: bob, ack_all: { through: $now.position }, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: accounts.list }
  - { as: bob, directory: {}, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: accounts.profile }
  - { as: bob, profile: { account: $alice }, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: accounts.status }
  - { as: bob, whoami: {}, proves: client.forward-compatible }
