title: A mutation's whole request reaches the server
judges: client
fixture: release-review
steps:
  - { as: bob, create: { accounts: [$carol, $bob, $dave], topic: Whole }, save: room, proves: client.request }
  # Only an operation file adds the caller.
  - { as: bob, create: { accounts: [$carol, $dave] }, expect: refused, proves: client.request }
  - { as: bob, add: { conversation: $release, accounts: [$dave, $admin] }, proves: client.request }
  - { as: admin, remove: { conversation: $release, account: $dave }, proves: client.request }
  - { as: carol, leave: { conversation: { upper: $release } }, proves: client.request }
  - { as: admin, delete: { conversation: $room }, proves: client.request }
