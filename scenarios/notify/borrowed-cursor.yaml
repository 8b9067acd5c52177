title: A member sees nothing of another's notifications through its cursor
fixture: interleaved-list
http_only: true
steps:
  - value: { subject: { id: $row.conversationId } }
    for: { row: $shared }
    save: of_bob
  - as: bob
    notifications: { limit: 2 }
    save: own
  - as: admin
    notifications: { account: $bob, limit: 2 }
    given: notify.admin-inspects
    save: inspected
  - as: dave
    notifications: { after: $scan.nextCursor, pages: all }
    for: { scan: [$own, $inspected] }
    may_refuse: true
    expect: { notifications: { lacks: { one_of: [...$of_bob] } } }
    proves: notify.private
