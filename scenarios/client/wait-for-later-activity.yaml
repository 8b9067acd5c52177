title: A wait polls every 15 s, until there is something to report
judges: client
fixture: release-review
slow: true
steps:
  - { as: bob, status: {}, save: seen }
  - { as: bob, wait: { after: $seen.position }, proves: client.wait }
  - { listen: { polls: 2 }, proves: client.poll-spacing }
  - { as: alice, post: { conversation: $release, text: At last } }
  - { listen: { reports: 1 }, proves: client.wait }
