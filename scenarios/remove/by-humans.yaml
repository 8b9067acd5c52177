title: The owner removes participants, an admin among them, and a human member can't
fixture: release-review
accounts:
  owner: { role: owner }
  hana: { kind: human }
steps:
  - as: alice
    add: { conversation: $release, accounts: [$admin] }
  - as: hana
    remove: { conversation: $release, account: $bob }
    expect: refused
    proves: remove.admin-only
  - as: owner
    remove: { conversation: $release, account: $who }
    for: { who: [$bob, $admin] }
    expect: { changed: true, entry: { kind: removed, accountIds: [$who] } }
    proves: remove.admin-only
