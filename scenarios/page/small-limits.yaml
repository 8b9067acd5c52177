title: No page has more rows than were asked for
fixture: interleaved-list
steps:
  - as: alice
    post: { conversation: $shared.0.conversationId, text: "Message ${n}" }
    times: 6
  - as: bob
    list: { limit: 3, pages: 3 }
    expect: { pages: { each: { at_most: 3 } } }
    proves: page.limit
  - as: bob
    entries: { conversation: $shared.0.conversationId, limit: 3, pages: 3 }
    expect: { pages: { each: { at_most: 3 } } }
    proves: page.limit
