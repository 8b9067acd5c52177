title: Killed once its add has taken effect, the same command is the same operation
judges: client
fixture: release-review
steps:
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin] }
    client: { operation_file: once, kill: after-commit }
    may_refuse: true
    proves: client.retry-same-operation
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin] }
    client: { operation_file: once }
    proves: client.retry-same-operation
