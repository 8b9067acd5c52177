title: No page of a member's list has a conversation of others
fixture: interleaved-list
steps:
  - as: $case.who
    list: { limit: $case.limit, pages: all }
    for:
      case:
        - { who: $bob, limit: 2, own: $shared }
        - { who: $alice, limit: 50, own: $shared }
        - { who: $dave, limit: 7, own: $hidden }
    expect: { conversations: { each: { one_of: [...$case.own] } } }
    proves: list.member-sees-own
