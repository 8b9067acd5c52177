title: A watch does not report the same activity again
judges: client
fixture: release-review
slow: true
steps:
  - { as: bob, watch: {}, proves: client.wait }
  - { listen: { polls: 1 }, proves: client.wait }
