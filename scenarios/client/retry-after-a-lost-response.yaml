title: After a lost response, the same command is the same operation
judges: client
fixture: release-review
steps:
  - fault: { fault: lose-response, operation: chat.create }
  - as: alice
    create: { accounts: [$dave], topic: Once }
    client: { operation_file: create }
    may_refuse: true
    proves: client.retry-same-operation
  - as: alice
    create: { accounts: [$dave], topic: Once }
    client: { operation_file: create }
    proves: client.retry-same-operation
  - fault: { fault: lose-response, operation: chat.post }
  - as: bob
    post: { conversation: $release, text: "Once\n" }
    client: { operation_file: post }
    may_refuse: true
    proves: client.retry-same-operation
  - as: bob
    post: { conversation: $release, text: "Once\n" }
    client: { operation_file: post }
    proves: client.retry-same-operation
  - fault: { fault: lose-response, operation: chat.add }
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin] }
    client: { operation_file: add }
    may_refuse: true
    proves: client.retry-same-operation
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin] }
    client: { operation_file: add }
    proves: client.retry-same-operation
  - fault: { fault: lose-response, operation: chat.remove }
  - as: admin
    remove: { conversation: $release, account: $carol }
    client: { operation_file: remove }
    may_refuse: true
    proves: client.retry-same-operation
  - as: admin
    remove: { conversation: $release, account: $carol }
    client: { operation_file: remove }
    proves: client.retry-same-operation
  - fault: { fault: lose-response, operation: chat.leave }
  - as: bob
    leave: { conversation: $release }
    client: { operation_file: leave }
    may_refuse: true
    proves: client.retry-same-operation
  - as: bob
    leave: { conversation: $release }
    client: { operation_file: leave }
    proves: client.retry-same-operation
