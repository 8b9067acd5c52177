title: The same command is the same operation after any failure, and after success
judges: client
fixture: release-review
steps:
  - steps:
      - fault: { fault: $fault, operation: chat.post }
      - as: bob
        post: { conversation: $release, text: Once }
        client: { operation_file: post }
        may_refuse: true
        proves: client.retry-same-operation
    for: { fault: [drop-request, server-error, capacity, truncate] }
  - as: bob
    post: { conversation: $release, text: Once }
    client: { operation_file: post }
    times: 2
    proves: client.retry-same-operation
