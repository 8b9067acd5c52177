title: A scan leaves out conversations that are created after any of its pages
fixture: interleaved-list
steps:
  - as: bob
    list: { limit: 2 }
    save: scan
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: early
  - as: bob
    list: { limit: 2, resume: $scan, pages: 1 }
    save: scan
  - as: bob
    create: { accounts: [$bob, $alice] }
    save: late
  - as: bob
    list: { limit: 2, resume: $scan, pages: all }
    expect: { conversations: { lacks: { conversationId: { one_of: [$early, $late] } } } }
    proves: list.upper-bound
