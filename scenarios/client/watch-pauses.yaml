title: A watch reports new activity after its pause
judges: client
fixture: release-review
slow: true
steps:
  - { as: bob, watch: {}, proves: client.wait }
  - { as: alice, post: { conversation: $release, text: During the pause } }
  - { listen: { reports: 1 }, proves: client.poll-spacing, also: [{ proves: client.wait }] }
