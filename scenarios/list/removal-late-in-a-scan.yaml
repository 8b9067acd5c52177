title: Access is checked on the third page as on the second
fixture: interleaved-list
http_only: true
steps:
  - as: bob
    list: { limit: 2, until: $shared.3 }
    save: scan
  - as: admin
    remove: { conversation: $shared.5.conversationId, account: $bob }
  - as: bob
    list: { limit: 2, resume: $scan, pages: all }
    may_refuse: true
    expect: { conversations: { lacks: $shared.5 } }
    proves: list.authority-per-page
