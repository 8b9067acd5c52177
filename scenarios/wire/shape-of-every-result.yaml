title: Each route's result has the documented fields, and no others
fixture: mixed-history
http_only: true
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: alice
    create: { accounts: [$bob, $alice] }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: alice
    post: { conversation: $release, text: Hello }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: alice
    add: { conversation: $release, accounts: [$admin] }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: alice
    add: { conversation: $release, accounts: [$bob] }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    list: { limit: 1, pages: 2 }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    read: { conversation: $release, include: accounts }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    entries: { conversation: $release, limit: 8, include: accounts, pages: all }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    notifications: { filter: all, limit: 1, pages: 2 }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    status: {}
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    whoami: {}
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    directory: {}
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    profile: { account: $alice }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: alice
    leave: { conversation: $release }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: admin
    remove: { conversation: $release, account: $bob }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: admin
    delete: { conversation: $release }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    directory: { include: mailboxAddress }
    expect: { participants: { contains: { id: $bob, mailboxAddress: { not: { absent: true } } } } }
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
