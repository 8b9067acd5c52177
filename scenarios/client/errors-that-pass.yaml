title: A rate limit, a server error and a lack of capacity keep their status and code
judges: client
fixture: release-review
steps:
  - steps:
      - fault: { fault: $fault, operation: chat.entries }
      - { as: bob, entries: { conversation: $release }, may_refuse: true, proves: client.errors }
      - fault: { fault: $fault, operation: chat.add }
      - { as: bob, add: { conversation: $release, accounts: [$dave] }, may_refuse: true, proves: client.errors }
    for: { fault: [rate-limit, server-error, capacity] }
