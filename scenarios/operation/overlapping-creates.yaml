title: A create that is sent many times at once makes one conversation
fixture: team
http_only: true
steps:
  - for: { round: [one, two] }
    steps:
      - as: alice
        create: { accounts: [$bob, $alice], topic: $round, operation: $round }
        copies: 8
        may_refuse: true
        proves: operation.concurrent
      - as: alice
        create: { accounts: [$bob, $alice], topic: $round, operation: $round }
        given: operation.replay
  - as: bob
    list: { limit: 50, pages: all }
    expect: { conversations: { any_order: [{ topic: one }, { topic: two }] } }
    proves: operation.concurrent
