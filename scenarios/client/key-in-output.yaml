title: The key is not printed, whatever goes wrong
judges: client
fixture: release-review
steps:
  - { as: bob, whoami: {}, proves: client.key-private }
  - { key: wrong, whoami: {}, expect: refused, proves: client.key-private }
  - { as: dave, read: { conversation: $release }, expect: refused, proves: client.key-private }
  - { as: bob, read: { conversation: not-an-id }, expect: refused, proves: client.key-private }
