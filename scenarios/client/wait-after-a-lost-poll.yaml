title: A wait outlasts a network error
judges: client
fixture: release-review
slow: true
steps:
  - fault: { fault: drop-request, operation: notifications.status }
  - { as: bob, wait: {}, proves: client.wait }
  - { listen: { reports: 1 }, proves: client.wait }
