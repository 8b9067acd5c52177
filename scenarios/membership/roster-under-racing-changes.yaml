title: No add, leave or removal is lost when they happen at once
fixture: release-review
http_only: true
steps:
  - together:
      - as: alice
        add: { conversation: $release, accounts: [$dave] }
      - as: alice
        add: { conversation: $release, accounts: [$admin] }
      - as: bob
        leave: { conversation: $release }
      - as: admin
        remove: { conversation: $release, account: $carol }
  - as: alice
    read: { conversation: $release }
    expect: { participants: [{ accountId: $alice }, { accountId: $dave }, { accountId: $admin }] }
    proves: membership.roster
