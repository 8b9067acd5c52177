title: A conversation's ID works in upper case on every route
fixture: release-review
http_only: true
steps:
  - value: { upper: $release }
    save: shouted
  - as: bob
    read: { conversation: $shouted }
    expect: { conversationId: $release }
    proves: wire.id-case
  - as: bob
    entries: { conversation: $shouted, pages: all }
    expect: { entries: { contains: { entryId: $opening.entry.entryId } } }
    proves: wire.id-case
  - as: bob
    post: { conversation: $shouted, text: Hello }
    proves: wire.id-case
  - as: bob
    add: { conversation: $shouted, accounts: [$dave] }
    proves: wire.id-case
  - as: bob
    leave: { conversation: $shouted }
    proves: wire.id-case
  - as: admin
    remove: { conversation: $shouted, account: $carol }
    proves: wire.id-case
  - as: admin
    delete: { conversation: $shouted }
    proves: wire.id-case
