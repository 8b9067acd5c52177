title: A retry, a refused post and a read leave the order of activity as it was
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice], operation: create }
    save: older
  - as: alice
    post: { conversation: $older, text: Only once, operation: post }
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: newer
  - as: alice
    create: { accounts: [$bob, $alice], operation: create }
    given: operation.replay
  - as: alice
    post: { conversation: $older, text: Only once, operation: post }
    given: operation.replay
  - as: dave
    post: { conversation: $older, text: From outside }
    expect: refused
    given: post.participants-only
  - as: bob
    entries: { conversation: $older }
  - as: $who
    list: { order: activity, pages: all }
    for: { who: [$bob, $admin] }
    expect: { conversations: [{ conversationId: $newer }, { conversationId: $older }] }
    proves: list.activity
