title: An admin lists and reads conversations that it never took part in, or has left
fixture: interleaved-list
steps:
  - as: admin
    create: { accounts: [$admin, $alice, $bob] }
    times: 2
    save: own
  - as: admin
    leave: { conversation: $own.0 }
  - as: admin
    list: { limit: 5, pages: all }
    expect: { conversations: { includes: [...$shared, ...$hidden, { conversationId: $own.0 }, { conversationId: $own.1 }] } }
    proves: list.admin-sees-all
  - for: { conversation: [$hidden.3.conversationId, $own.0] }
    steps:
      - as: admin
        read: { conversation: $conversation }
        expect: { conversationId: $conversation }
        proves: list.admin-sees-all
      - as: admin
        entries: { conversation: $conversation, pages: all }
        expect: { entries: { contains: { kind: created } } }
        proves: list.admin-sees-all
  - as: admin
    read: { conversation: $shared.0.conversationId, include: accounts }
    proves: list.admin-sees-all
  - as: alice
    post: { conversation: $own.0, text: After the admin left }
    save: later
  - as: admin
    entries: { conversation: $own.0, after: "1", include: accounts, pages: all }
    expect: { entries: { contains: { entryId: $later.entry.entryId } } }
    proves: list.admin-sees-all
