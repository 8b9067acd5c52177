title: A notification that arrives during a scan makes it repeat none
fixture: interleaved-list
http_only: true
steps:
  - value: { subject: { id: $row.conversationId } }
    for: { row: $shared }
    save: all
  - as: bob
    notifications: { limit: 2, until: $all.3 }
    save: scan
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: newer
  - as: bob
    notifications: { limit: 2, resume: $scan, pages: all }
    expect: { notifications: { one_of: [{ any_order: $all }, { any_order: [...$all, { subject: { id: $newer } }] }] } }
    proves: notify.pages
