title: The operation ID in a request is the one that is sent
judges: client
fixture: release-review
steps:
  - as: alice
    create: { accounts: [$alice, $dave], topic: Once }
    proves: client.fresh-operation
  - as: bob
    post: { conversation: $release, text: "Once\n" }
    proves: client.fresh-operation
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin] }
    proves: client.fresh-operation
  - as: admin
    remove: { conversation: $release, account: $carol }
    proves: client.fresh-operation
  - as: bob
    leave: { conversation: $release }
    proves: client.fresh-operation
