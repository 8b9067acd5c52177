title: A client that repeats a request by itself keeps its operation ID
judges: client
fixture: release-review
steps:
  - steps:
      - fault: { fault: $fault, operation: chat.post }
      - { as: bob, post: { conversation: $release, text: Once }, may_refuse: true, proves: client.retry-same-operation }
    for: { fault: [drop-request, server-error, rate-limit] }
