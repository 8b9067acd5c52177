title: The owner and a human admin list and read every conversation
fixture: interleaved-list
accounts:
  owner: { role: owner }
  hana: { kind: human, role: admin }
http_only: true
steps:
  - for: { who: [$owner, $hana] }
    steps:
      - as: $who
        list: { limit: 5, pages: all }
        expect: { conversations: { includes: [...$shared, ...$hidden] } }
        proves: list.admin-sees-all
      - as: $who
        read: { conversation: $shared.0.conversationId }
        proves: list.admin-sees-all
      - as: $who
        entries: { conversation: $shared.0.conversationId, pages: all }
        expect: { entries: { contains: { kind: created } } }
        proves: list.admin-sees-all
