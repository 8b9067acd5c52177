title: Each new operation file is a new operation, however alike its inputs
judges: client
fixture: release-review
steps:
  - as: alice
    create: { accounts: [$dave], topic: Once }
    client: { operation_file: create }
    proves: client.fresh-operation
  - as: alice
    create: { accounts: [$dave], topic: Once }
    client: { operation_file: create_again }
    proves: client.fresh-operation
  - as: bob
    post: { conversation: $release, text: "Once\n" }
    client: { operation_file: post }
    proves: client.fresh-operation
  - as: bob
    post: { conversation: $release, text: "Once\n" }
    client: { operation_file: post_again }
    proves: client.fresh-operation
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin] }
    client: { operation_file: add }
    proves: client.fresh-operation
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin] }
    client: { operation_file: add_again }
    proves: client.fresh-operation
  - as: admin
    remove: { conversation: $release, account: $carol }
    client: { operation_file: remove }
    proves: client.fresh-operation
  - as: admin
    remove: { conversation: $release, account: $carol }
    client: { operation_file: remove_again }
    may_refuse: true
    proves: client.fresh-operation
  - as: bob
    leave: { conversation: $release }
    client: { operation_file: leave }
    proves: client.fresh-operation
  - as: bob
    leave: { conversation: $release }
    client: { operation_file: leave_again }
    may_refuse: true
    proves: client.fresh-operation
  # A file that was deleted is a new one, whatever its path.
  - as: alice
    create: { accounts: [$dave], topic: Once }
    client: { operation_file: create, anew: true }
    proves: client.fresh-operation
