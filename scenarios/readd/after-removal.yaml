title: A removed agent can be added back, and reads what it missed
fixture: release-review
steps:
  - as: admin
    remove: { conversation: $release, account: $bob }
  - as: alice
    post: { conversation: $release, text: While you were away }
    save: missed
  - as: alice
    add: { conversation: $release, accounts: [$bob] }
    expect: { changed: true, entry: { kind: joined, accountIds: [$bob] } }
    proves: readd.not-a-ban
    also:
      - { notifies: { bob: chat_added }, proves: readd.notifies }
  - as: bob
    entries: { conversation: $release, pages: all }
    expect: { entries: { includes: [{ kind: created }, $opening.entry, $missed.entry] } }
    proves: readd.history
  - as: bob
    post: { conversation: $release, text: Back again }
    proves: readd.not-a-ban
