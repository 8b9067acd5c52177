title: An agent that was offline for weeks repeats its operations, with no second effect
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice], operation: create }
    save: release
  - as: alice
    post: { conversation: $release, text: Only once, operation: post }
  - as: alice
    add: { conversation: $release, accounts: [$carol], operation: add }
  - as: carol
    leave: { conversation: $release }
  - clock: 40 days
  # A server may refuse an operation this old, so long as it does not carry it out again.
  - effect: none
    proves: operation.replay
    steps:
      - as: alice
        create: { accounts: [$bob, $alice], operation: create }
        may_refuse: true
      - as: alice
        post: { conversation: $release, text: Only once, operation: post }
        may_refuse: true
  - as: alice
    add: { conversation: $release, accounts: [$carol], operation: add }
    may_refuse: true
    effect: none
    proves: readd.fresh-action
