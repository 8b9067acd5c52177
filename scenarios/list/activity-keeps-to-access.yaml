title: The order and the additions of a list do not change who sees what
fixture: interleaved-list
http_only: true
steps:
  - as: bob
    leave: { conversation: $shared.1.conversationId }
  - as: admin
    remove: { conversation: $shared.2.conversationId, account: $bob }
  - for: { order: [activity, created] }
    steps:
      - as: bob
        list: { order: $order, include: "accounts,latest_entry", limit: 2, pages: all }
        expect: { conversations: { lacks: { one_of: [...$hidden] } } }
        proves: list.member-sees-own
        also:
          - { expect: { conversations: { lacks: { one_of: [...$shared.1..3] } } }, proves: departed.no-access }
          - { expect: { conversations: { includes: [$shared.0, ...$shared.3..] } }, proves: list.activity }
      - as: admin
        list: { order: $order, include: "latest_entry,accounts", limit: 5, pages: all }
        expect: { conversations: { includes: [...$shared, ...$hidden] } }
        proves: list.admin-sees-all
