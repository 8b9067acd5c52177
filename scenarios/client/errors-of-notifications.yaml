title: A refusal of a Notifications or account command is a failure with its status and code
judges: client
fixture: release-review
steps:
  - { as: bob, status: {}, save: now }
  - { as: bob, notifications: { account: $carol }, expect: refused, proves: client.errors }
  - { as: bob, status: { account: $carol }, expect: refused, proves: client.errors }
  - { as: bob, ack: { notification: $fresh, through: $now.position }, may_refuse: true, proves: client.errors }
  - { as: carol, ack_all: { through: $now.position }, may_refuse: true, proves: client.errors }
  - { as: bob, profile: { account: $fresh }, expect: refused, proves: client.errors }
