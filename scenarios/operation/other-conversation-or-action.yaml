title: An operation ID that comes again for another conversation or action is refused
fixture: release-review
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $carol] }
    save: other
  - as: alice
    post: { conversation: $release, text: First, operation: post }
  - as: bob
    leave: { conversation: $release, operation: leave }
  - effect: none
    proves: operation.changed-input
    steps:
      - as: alice
        post: { conversation: $other, text: First, operation: post }
        expect: refused
        proves: operation.changed-input
      - as: bob
        leave: { conversation: $other, operation: leave }
        expect: refused
        proves: operation.changed-input
      - as: alice
        add: { conversation: $release, accounts: [$dave], operation: post }
        expect: refused
        proves: operation.changed-input
