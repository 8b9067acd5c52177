title: A wait is silent about what is unread at its marker
judges: client
fixture: release-review
steps:
  - { as: bob, status: {}, save: seen }
  - { as: bob, wait: { after: $seen.position }, proves: client.wait, also: [{ proves: client.poll-spacing }] }
