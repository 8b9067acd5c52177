title: Conversations that a member can't see do not shorten its pages
fixture: interleaved-list
http_only: true
steps:
  - as: bob
    list: { limit: 2, pages: 3 }
    expect: { pages: [2, 2, 2] }
    proves: page.full
