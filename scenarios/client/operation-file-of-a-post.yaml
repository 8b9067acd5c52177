title: A post's operation file takes no other text, conversation, command or account
judges: client
fixture: release-review
steps:
  - { as: alice, create: { accounts: [$alice, $bob, $carol] }, save: other }
  - as: bob
    post: { conversation: $release, text: Once }
    client: { operation_file: post }
    proves: client.operation-immutable
  - as: bob
    post: { conversation: $release, text: "Once\n" }
    client: { operation_file: post }
    expect: refused
    proves: client.operation-immutable
  - as: bob
    post: { conversation: $release, text: once }
    client: { operation_file: post }
    expect: refused
    proves: client.operation-immutable
  - as: bob
    post: { conversation: $other, text: Once }
    client: { operation_file: post }
    expect: refused
    proves: client.operation-immutable
  - as: bob
    leave: { conversation: $release }
    client: { operation_file: post }
    expect: refused
    proves: client.operation-immutable
  - as: carol
    post: { conversation: $release, text: Once }
    client: { operation_file: post }
    expect: refused
    proves: client.operation-immutable
  # The refusals have left the file as it was.
  - as: bob
    post: { conversation: $release, text: Once }
    client: { operation_file: post }
    proves: client.operation-immutable
