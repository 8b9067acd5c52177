title: The owner can't add from outside the conversation
fixture: release-review
accounts:
  owner: { role: owner }
steps:
  - as: owner
    add: { conversation: $release, accounts: [$dave] }
    expect: refused
    proves: add.participants-only
  - as: bob
    add: { conversation: $release, accounts: [$dave] }
