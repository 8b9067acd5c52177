title: Each page of a scan keeps to the limit that was sent for it
fixture: interleaved-list
http_only: true
steps:
  - as: alice
    post: { conversation: $shared.0.conversationId, text: "Message ${n}" }
    times: 7
  - as: bob
    list: { limit: 4 }
    save: conversations
  - as: bob
    list: { limit: 1, resume: $conversations, pages: 2 }
    expect: { pages: { each: { at_most: 1 } } }
    proves: page.limit
  - as: bob
    entries: { conversation: $shared.0.conversationId, limit: 4 }
    save: entries
  - as: bob
    entries: { conversation: $shared.0.conversationId, limit: 1, resume: $entries, pages: 2 }
    expect: { pages: { each: { at_most: 1 } } }
    proves: page.limit
  - as: bob
    notifications: { limit: 4 }
    save: notifications
  - as: bob
    notifications: { limit: 1, resume: $notifications, pages: 2 }
    expect: { pages: { each: { at_most: 1 } } }
    proves: notify.pages
