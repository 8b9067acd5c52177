title: A join behind the cursor and posts on both sides of it repeat and skip nothing
fixture: interleaved-list
http_only: true
steps:
  - as: bob
    list: { limit: 2, until: $shared.2 }
    save: scan
  - as: carol
    add: { conversation: $hidden.0.conversationId, accounts: [$bob] }
  - as: alice
    post: { conversation: $row.conversationId, text: News }
    for: { row: [$shared.0, $shared.5] }
  - as: bob
    list: { limit: 2, resume: $scan, pages: all }
    expect: { conversations: { one_of: [{ any_order: $shared }, { any_order: [...$shared, $hidden.0] }] } }
    proves: list.complete
