title: A request that is repeated after a lost response keeps the caller's operation ID
judges: client
fixture: release-review
steps:
  - fault: { fault: lose-response, operation: chat.create }
  - as: alice
    create: { accounts: [$alice, $dave], topic: Once, operation: create }
    may_refuse: true
    proves: client.retry-same-operation
  - as: alice
    create: { accounts: [$alice, $dave], topic: Once, operation: create }
    proves: client.retry-same-operation
  - fault: { fault: lose-response, operation: chat.post }
  - as: bob
    post: { conversation: $release, text: "Once\n", operation: post }
    may_refuse: true
    proves: client.retry-same-operation
  - as: bob
    post: { conversation: $release, text: "Once\n", operation: post }
    proves: client.retry-same-operation
  - fault: { fault: lose-response, operation: chat.add }
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin], operation: add }
    may_refuse: true
    proves: client.retry-same-operation
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin], operation: add }
    proves: client.retry-same-operation
  - fault: { fault: lose-response, operation: chat.remove }
  - as: admin
    remove: { conversation: $release, account: $carol, operation: remove }
    may_refuse: true
    proves: client.retry-same-operation
  - as: admin
    remove: { conversation: $release, account: $carol, operation: remove }
    proves: client.retry-same-operation
  - fault: { fault: lose-response, operation: chat.leave }
  - as: bob
    leave: { conversation: $release, operation: leave }
    may_refuse: true
    proves: client.retry-same-operation
  - as: bob
    leave: { conversation: $release, operation: leave }
    proves: client.retry-same-operation
