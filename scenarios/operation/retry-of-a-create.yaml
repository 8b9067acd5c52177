title: A retried create makes no second conversation and notifies nobody
fixture: team
steps:
  - as: alice
    create: { accounts: [$carol, $alice, $bob], topic: Only once, operation: titled }
    save: titled
  - as: alice
    create: { accounts: [$bob, $alice], operation: untitled }
  - as: bob
    post: { conversation: $titled, text: Meanwhile }
  - effect: none
    proves: operation.replay
    steps:
      - as: alice
        create: { accounts: [$carol, $alice, $bob], topic: Only once, operation: titled }
        times: 2
        proves: operation.replay
      - as: alice
        create: { accounts: [$bob, $alice], operation: untitled }
        proves: operation.replay
