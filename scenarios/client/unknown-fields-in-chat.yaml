title: Unknown fields in Chat's results break nothing
judges: client
fixture: release-review
steps:
  - fault: { fault: unknown-fields, operation: chat.list }
  - { as: bob, list: {}, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: chat.read }
  - { as: bob, read: { conversation: $release }, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: chat.entries }
  - { as: bob, entries: { conversation: $release }, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: chat.entries }
  - { as: bob, entries: { conversation: $release, include: accounts }, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: chat.create }
  - { as: bob, create: { accounts: [$bob, $dave] }, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: chat.post }
  - { as: bob, post: { conversation: $release, text: Hello }, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: chat.add }
  - { as: bob, add: { conversation: $release, accounts: [$dave] }, proves: client.forward-compatible }
  - fault: { fault: unknown-fields, operation: chat.delete }
  - { as: admin, delete: { conversation: $release }, proves: client.forward-compatible }
