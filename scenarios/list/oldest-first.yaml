title: The list keeps creation order, whatever was posted, left or joined since
fixture: team
steps:
  - as: alice
    create: { accounts: [$alice, $carol], topic: Zebra }
    save: first
  - as: bob
    create: { accounts: [$bob, $alice], topic: Aardvark }
    save: second
  - as: alice
    create: { accounts: [$bob, $alice, $admin] }
    save: third
  - as: carol
    create: { accounts: [$bob, $carol], topic: Mongoose }
    save: fourth
  - as: alice
    add: { conversation: $first, accounts: [$bob] }
  - as: alice
    post: { conversation: $conversation, text: News }
    for: { conversation: [$third, $first, $second] }
  - as: carol
    leave: { conversation: $first }
  - as: $who
    list: { limit: $limit, pages: all }
    for: { who: [$bob, $admin], limit: [2, 50] }
    expect:
      conversations:
        - { conversationId: $first }
        - { conversationId: $second }
        - { conversationId: $third }
        - { conversationId: $fourth }
    proves: list.order
