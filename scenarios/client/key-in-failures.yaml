title: The key is not printed when the network fails
judges: client
fixture: release-review
steps:
  - steps:
      - fault: { fault: $fault, operation: chat.read }
      - { as: bob, read: { conversation: $release }, may_refuse: true, proves: client.key-private }
    for: { fault: [drop-request, not-json, server-error] }
