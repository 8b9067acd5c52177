title: Killed once its post has taken effect, the same command is the same operation
judges: client
fixture: release-review
steps:
  - as: bob
    post: { conversation: $release, text: "Once\n" }
    client: { operation_file: once, kill: after-commit }
    may_refuse: true
    proves: client.retry-same-operation
  - as: bob
    post: { conversation: $release, text: "Once\n" }
    client: { operation_file: once }
    proves: client.retry-same-operation
