title: A conversation that an admin deleted can't be found, read or changed, and others are untouched
fixture: release-review
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $admin] }
    times: 2
    save: others
  - as: bob
    entries: { conversation: $release }
  - as: admin
    delete: { conversation: $conversation }
    for: { conversation: [$release, $others.0] }
    expect: { state: deleted, conversationId: $conversation }
    proves: delete.admin-only
  - for: { who: [$bob, $admin] }
    steps:
      - as: $who
        list: { limit: 50, pages: all }
        expect: { conversations: [{ conversationId: $others.1 }] }
        proves: delete.admin-only
      - as: $who
        read: { conversation: $release }
        expect: refused
        proves: delete.admin-only
      - as: $who
        entries: { conversation: $release }
        expect: refused
        proves: delete.admin-only
