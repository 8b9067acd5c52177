title: A response that is cut short or is not JSON is a failure
judges: client
fixture: release-review
steps:
  - { as: bob, status: {}, save: now }
  - steps:
      - fault: { fault: $fault, operation: chat.entries }
      - { as: bob, entries: { conversation: $release }, may_refuse: true, proves: client.bad-response }
      - fault: { fault: $fault, operation: chat.list }
      - { as: bob, list: {}, may_refuse: true, proves: client.bad-response }
      - fault: { fault: $fault, operation: chat.post }
      - { as: bob, post: { conversation: $release, text: Unheard }, may_refuse: true, proves: client.bad-response }
      - fault: { fault: $fault, operation: notifications.list }
      - { as: bob, notifications: {}, may_refuse: true, proves: client.bad-response }
      - fault: { fault: $fault, operation: notifications.readAll }
      - { as: bob, ack_all: { through: $now.position }, may_refuse: true, proves: client.bad-response }
    for: { fault: [truncate, not-json] }
