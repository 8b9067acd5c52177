title: A retried add, leave or removal adds no entry and notifies nobody
fixture: release-review
steps:
  - as: alice
    add: { conversation: $release, accounts: [$dave], operation: add }
  - as: bob
    leave: { conversation: $release, operation: leave }
  - as: admin
    remove: { conversation: $release, account: $carol, operation: removal }
  - effect: none
    proves: operation.replay
    steps:
      - as: alice
        add: { conversation: $release, accounts: [$dave], operation: add }
        times: 2
        proves: operation.replay
      - as: bob
        leave: { conversation: $release, operation: leave }
        may_refuse: true
        proves: operation.replay
      - as: admin
        remove: { conversation: $release, account: $carol, operation: removal }
        times: 2
        proves: operation.replay
