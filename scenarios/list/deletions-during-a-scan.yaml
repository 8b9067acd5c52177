title: Deleting conversations behind, at and ahead of the cursor costs a scan no other
fixture: interleaved-list
http_only: true
steps:
  - as: bob
    list: { limit: 1, until: $shared.2 }
    save: by_bob
  - as: admin
    list: { limit: 1, until: $shared.2 }
    save: by_admin
  - as: admin
    delete: { conversation: $row.conversationId }
    for: { row: [$shared.0, $shared.2, $shared.4, $shared.6, $hidden.6] }
  - as: bob
    list: { limit: 1, resume: $by_bob, pages: all }
    expect: { conversations: { any_order: [...$shared.0..4, $shared.5] }, nextCursor: null }
    proves: list.complete
  - as: admin
    list: { limit: 1, resume: $by_admin, pages: all }
    expect: { conversations: { any_order: [...$shared.0..4, $shared.5, ...$hidden.0..6] }, nextCursor: null }
    proves: list.complete
