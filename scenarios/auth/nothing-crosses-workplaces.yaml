title: The admin of another workplace can't see or change anything of this one
fixture: release-review
accounts:
  stranger: { role: admin, workplace: other }
  neighbour: { workplace: other }
http_only: true
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: stranger
    create: { accounts: [$stranger, $neighbour] }
    save: elsewhere
  - as: stranger
    list: { limit: 50, pages: all }
    expect: { conversations: { lacks: { conversationId: $release } } }
    proves: auth.workplace-isolation
  - as: stranger
    directory: {}
    expect: { participants: { lacks: { id: { one_of: [$admin, $alice, $bob, $carol, $dave] } } } }
    proves: auth.workplace-isolation
  - effect: none
    proves: auth.workplace-isolation
    steps:
      - as: stranger
        read: { conversation: $release }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        read: { conversation: $release, include: accounts }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        entries: { conversation: $release }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        entries: { conversation: $release, include: accounts }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        profile: { account: $bob }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        notifications: { account: $bob }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        status: { account: $bob }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        post: { conversation: $release, text: From elsewhere }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        add: { conversation: $release, accounts: [$neighbour] }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        leave: { conversation: $release }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        remove: { conversation: $release, account: $carol }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        delete: { conversation: $release }
        expect: refused
        proves: auth.workplace-isolation
      - as: stranger
        ack: { notification: $seen.id, through: $seen.position }
        may_refuse: true
        proves: auth.workplace-isolation
