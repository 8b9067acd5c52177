title: A refusal of each Chat command is a failure with its status and code
judges: client
fixture: release-review
steps:
  - { as: dave, read: { conversation: $release }, expect: refused, proves: client.errors }
  - { as: dave, entries: { conversation: $release }, expect: refused, proves: client.errors }
  - { as: dave, create: { accounts: [$dave, $fresh] }, expect: refused, proves: client.errors }
  - { as: dave, post: { conversation: $release, text: Outside }, expect: refused, proves: client.errors }
  - { as: bob, add: { conversation: $release, accounts: [$fresh] }, expect: refused, proves: client.errors }
  - { as: bob, remove: { conversation: $release, account: $carol }, expect: refused, proves: client.errors }
  - { as: bob, leave: { conversation: $fresh }, expect: refused, proves: client.errors }
  - { as: admin, delete: { conversation: $fresh }, expect: refused, proves: client.errors }
  - { key: none, list: {}, expect: refused, proves: client.errors }
  - { key: wrong, list: {}, expect: refused, proves: client.errors }
  - { as: bob, post: { conversation: $release, text: One, operation: twice } }
  - { as: bob, post: { conversation: $release, text: Two, operation: twice }, may_refuse: true, proves: client.errors }
