title: A scan goes on past more than a page of conversations that the member can't see
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: first
  - times: 54
    steps:
      - as: carol
        create: { accounts: [$carol, $dave] }
        save: made
      - value: { conversationId: $made }
    save: hidden
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: last
  - as: bob
    list: { limit: $limit, pages: all }
    for: { limit: [1, 50] }
    expect: { conversations: { includes: [{ conversationId: $first }, { conversationId: $last }] } }
    proves: list.complete
  - as: dave
    list: { pages: all }
    expect: { conversations: { any_order: $hidden } }
    proves: list.complete
