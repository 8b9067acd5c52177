title: A retry of the create or of an old add puts nobody back in an emptied conversation
fixture: two-emptied
steps:
  - effect: none
    proves: empty.no-revival
    steps:
      - as: alice
        create: { accounts: [$bob, $alice], topic: Deserted, operation: create-deserted }
        may_refuse: true
        proves: empty.no-revival
      - as: alice
        add: { conversation: $cleared, accounts: [$carol], operation: add-carol }
        may_refuse: true
        proves: empty.no-revival
