title: In activity order, only a creation or a message moves a conversation to the front
fixture: interleaved-list
steps:
  - as: alice
    post: { conversation: $row.conversationId, text: News }
    for: { row: [$shared.0, $shared.4, $shared.2] }
  - as: bob
    post: { conversation: $shared.4.conversationId, text: More news }
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: newest
  - as: alice
    add: { conversation: $shared.1.conversationId, accounts: [$dave] }
  - as: alice
    leave: { conversation: $shared.3.conversationId }
  - as: admin
    remove: { conversation: $shared.5.conversationId, account: $alice }
  - as: bob
    list: { order: activity, limit: $limit, pages: all }
    for: { limit: [3, 50] }
    expect:
      conversations: [{ conversationId: $newest }, $shared.4, $shared.2, $shared.0, $shared.6, $shared.5, $shared.3, $shared.1]
    proves: list.activity
  - as: bob
    list: { order: created, limit: 5, pages: all }
    expect: { conversations: [...$shared, { conversationId: $newest }] }
    proves: list.activity
  - as: admin
    list: { order: activity, limit: 4, pages: all }
    expect: { conversations: { starts_with: [{ conversationId: $newest }, $shared.4, $shared.2, $shared.0, $hidden.6] } }
    proves: list.activity
