title: A wait polls again once `Retry-After` is over
judges: client
fixture: release-review
slow: true
steps:
  - fault: { fault: rate-limit, retryAfter: 40, operation: notifications.status }
  - { as: bob, wait: {}, proves: client.poll-spacing }
  - { listen: { reports: 1 }, proves: client.wait }
