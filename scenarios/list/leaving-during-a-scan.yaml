title: Leaving conversations that a scan has shown costs it none of the rest
fixture: interleaved-list
steps:
  - as: bob
    list: { limit: 2, until: $shared.2 }
    save: scan
  - as: bob
    leave: { conversation: $row.conversationId }
    for: { row: [$shared.0, $scan.conversations.-1] }
  - as: bob
    list: { limit: 2, resume: $scan, pages: all }
    expect: { conversations: { any_order: $shared }, nextCursor: null }
    proves: list.complete
