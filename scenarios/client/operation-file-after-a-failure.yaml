title: An operation whose outcome is unknown can't be given other inputs
judges: client
fixture: release-review
steps:
  - fault: { fault: lose-response, operation: chat.post }
  - as: bob
    post: { conversation: $release, text: Once }
    client: { operation_file: post }
    may_refuse: true
    proves: client.operation-immutable
  - as: bob
    post: { conversation: $release, text: Reworded }
    client: { operation_file: post }
    expect: refused
    proves: client.operation-immutable
