title: A wait is silent about activity that has been acknowledged
judges: client
fixture: release-review
steps:
  - { as: bob, status: {}, save: seen }
  - { as: alice, post: { conversation: $release, text: Handled already } }
  - { as: bob, status: {}, save: now }
  - { as: bob, ack_all: { through: $now.position } }
  - { as: bob, wait: { after: $seen.position }, proves: client.wait }
  - { as: bob, wait: {}, proves: client.wait }
