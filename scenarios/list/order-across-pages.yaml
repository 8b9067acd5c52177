title: Conversations made in quick succession keep their order from page to page
fixture: team
http_only: true
steps:
  - times: 12
    steps:
      - as: alice
        create: { accounts: [$bob, $alice] }
        save: made
      - value: { conversationId: $made }
    save: rows
  - as: alice
    post: { conversation: $row.conversationId, text: News }
    for: { row: [$rows.9, $rows.5, $rows.0] }
  - as: $who
    list: { limit: $limit, pages: all }
    for: { who: [$bob, $admin], limit: [5, 50] }
    expect: { conversations: $rows }
    proves: list.order
