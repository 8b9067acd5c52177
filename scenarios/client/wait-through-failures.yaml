title: A wait backs off from a server that is failing
judges: client
fixture: team
steps:
  - fault: { fault: server-error, status: 503, operation: notifications.status, times: 1000 }
  - { as: bob, wait: {}, proves: client.wait, also: [{ proves: client.poll-spacing }] }
