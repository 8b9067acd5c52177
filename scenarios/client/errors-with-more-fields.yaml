title: An error keeps its code when its body has more fields
judges: client
fixture: release-review
steps:
  - fault: { fault: unknown-fields, operation: chat.entries }
  - { as: dave, entries: { conversation: $release }, expect: refused, proves: client.errors }
