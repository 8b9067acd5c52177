title: A conversation that is lost during a scan is on none of its later pages
fixture: interleaved-list
steps:
  - as: bob
    list: { limit: 2 }
    save: by_bob
  - as: alice
    list: { limit: 2 }
    save: by_alice
  - as: admin
    remove: { conversation: $row.conversationId, account: $bob }
    for: { row: [$shared.2, $shared.6] }
  - as: alice
    leave: { conversation: $row.conversationId }
    for: { row: [$shared.3, $shared.5] }
  - as: bob
    list: { limit: 2, resume: $by_bob, pages: all }
    may_refuse: true
    expect: { conversations: { lacks: { one_of: [$shared.2, $shared.6] } } }
    proves: list.authority-per-page
    also:
      - { expect: { conversations: { includes: $shared.3..6 } }, proves: list.complete }
  - as: alice
    list: { limit: 2, resume: $by_alice, pages: all }
    may_refuse: true
    expect: { conversations: { lacks: { one_of: [$shared.3, $shared.5] } } }
    proves: list.authority-per-page
