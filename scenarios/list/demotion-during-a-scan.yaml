title: An admin who is made a member during a scan sees no more of what others share
fixture: interleaved-list
accounts:
  deputy: { role: admin }
steps:
  - as: alice
    add: { conversation: $shared.5.conversationId, accounts: [$deputy] }
  - as: deputy
    list: { limit: 2, until: $shared.0 }
    save: scan
  - as: admin
    role: { account: $deputy }
    save: role
  - as: admin
    set_role: { account: $deputy, revision: $role.revision, role: member }
  - as: deputy
    list: { limit: 2, after: $scan.nextCursor, pages: all }
    may_refuse: true
    expect: { conversations: { each: $shared.5 } }
    proves: list.authority-per-page
