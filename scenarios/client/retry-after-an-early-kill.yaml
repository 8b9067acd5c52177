title: Killed while its request is under way, the same command is the same operation
judges: client
fixture: release-review
steps:
  - as: alice
    create: { accounts: [$dave], topic: Once }
    client: { operation_file: once, kill: before-commit }
    may_refuse: true
    proves: client.retry-same-operation
  - as: alice
    create: { accounts: [$dave], topic: Once }
    client: { operation_file: once }
    proves: client.retry-same-operation
