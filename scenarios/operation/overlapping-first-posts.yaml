title: The first post of a conversation, sent many times at once, is posted once
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$alice, $bob] }
    save: new
  - as: alice
    post: { conversation: $new, text: First, operation: first }
    copies: 8
    may_refuse: true
    proves: operation.concurrent
  - as: alice
    post: { conversation: $new, text: First, operation: first }
    given: operation.replay
  - as: bob
    entries: { conversation: $new, after: "1", limit: 50, pages: all }
    expect: { entries: [{ text: First }] }
    proves: operation.concurrent
