title: A wait does not poll again before `Retry-After` is over
judges: client
fixture: team
steps:
  - fault: { fault: rate-limit, retryAfter: 30, operation: notifications.status }
  - { as: bob, wait: {}, proves: client.poll-spacing, also: [{ proves: client.wait }] }
