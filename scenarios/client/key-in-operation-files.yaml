title: An operation file does not hold the key
judges: client
fixture: release-review
steps:
  - { as: bob, post: { conversation: $release, text: Hello }, client: { operation_file: post }, proves: client.key-private }
  - { as: bob, create: { accounts: [$dave] }, client: { operation_file: create }, proves: client.key-private }
