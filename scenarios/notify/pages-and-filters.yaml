title: Each filter yields its notifications once, over pages of any size
fixture: interleaved-list
http_only: true
steps:
  - value: { subject: { id: $row.conversationId } }
    for: { row: $shared }
    save: all
  - for: { row: [$shared.1, $shared.2, $shared.6] }
    steps:
      - as: bob
        notification: { conversation: $row.conversationId }
        save: seen
      - as: bob
        ack: { notification: $seen.id, through: $seen.position }
  - as: alice
    post: { conversation: $shared.3.conversationId, text: Now the newest }
  - as: bob
    notifications: { filter: all, limit: 100, pages: all }
    expect: { notifications: { contains: { read: true } } }
    given: ack.one
  - for: { limit: [1, 2, 3, 100] }
    steps:
      - as: bob
        notifications: { filter: all, limit: $limit, pages: all }
        expect: { notifications: $all, pages: { each: { at_most: $limit } } }
        proves: notify.pages
      - as: bob
        notifications: { filter: unread, limit: $limit, pages: all }
        expect: { notifications: [$all.0, ...$all.3..6], pages: { each: { at_most: $limit } } }
        proves: notify.pages
