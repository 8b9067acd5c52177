title: Each route's result has the documented fields, and no others
fixture: mixed-history
http_only: true
# Whether each is allowed is judged elsewhere. The standing checks read the responses.
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: alice
    create: { accounts: [$bob, $alice] }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: alice
    post: { conversation: $release, text: Hello }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: alice
    add: { conversation: $release, accounts: [$admin] }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: alice
    add: { conversation: $release, accounts: [$bob] }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    list: { limit: 1, pages: 2 }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    read: { conversation: $release, include: accounts }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    entries: { conversation: $release, limit: 8, include: accounts, pages: all }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    notifications: { filter: all, limit: 1, pages: 2 }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    status: {}
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    whoami: {}
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    directory: {}
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    profile: { account: $alice }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: alice
    leave: { conversation: $release }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: admin
    remove: { conversation: $release, account: $bob }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: admin
    delete: { conversation: $release }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
  - as: bob
    directory: { include: mailboxAddress }
    expect: { participants: { contains: { id: $bob, mailboxAddress: { not: { absent: true } } } } }
    may_refuse: true
    proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
