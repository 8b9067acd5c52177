title: A watch is silent about what is unread at its marker
judges: client
fixture: release-review
steps:
  - { as: bob, status: {}, save: seen }
  - { as: bob, watch: { after: $seen.position }, proves: client.wait }
