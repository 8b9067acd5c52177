title: An admin removes participants from outside, from inside, and after it has left
fixture: release-review
steps:
  - as: admin
    remove: { conversation: $release, account: $alice }
    expect: { conversationId: $release, changed: true, entry: { kind: removed, accountIds: [$alice] } }
    proves: remove.admin-only
  - as: bob
    add: { conversation: $release, accounts: [$admin, $dave] }
  - as: admin
    remove: { conversation: $release, account: $dave }
    expect: { changed: true, entry: { kind: removed, accountIds: [$dave] } }
    proves: remove.admin-only
  - as: admin
    leave: { conversation: $release }
  - as: admin
    remove: { conversation: $release, account: $bob }
    expect: { changed: true, entry: { kind: removed, accountIds: [$bob] } }
    proves: remove.admin-only
