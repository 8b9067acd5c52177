title: One human keeps the agents of its request out too
fixture: release-review
accounts:
  owner: { role: owner }
steps:
  - as: alice
    add: { conversation: $release, accounts: [$dave, $owner] }
    expect: refused
    proves: add.all-or-nothing
  - as: alice
    add: { conversation: $release, accounts: [$dave] }
