title: Acknowledging what a scan has shown costs it none of the rest
fixture: interleaved-list
http_only: true
steps:
  - value: { subject: { id: $row.conversationId } }
    for: { row: $shared }
    save: all
  - as: bob
    notifications: { limit: 2, until: { one_of: [...$all.2..5] } }
    save: scan
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
    for: { seen: $scan.notifications }
  - as: bob
    notifications: { limit: 2, resume: $scan, pages: all }
    expect: { notifications: $all }
    proves: notify.pages
