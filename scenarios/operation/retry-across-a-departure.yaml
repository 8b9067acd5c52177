title: A post that is retried after its author departed, or returned, is not posted again
fixture: release-review
steps:
  - as: $who
    post: { conversation: $release, text: Only once, operation: "post-${who}" }
    for: { who: [$bob, $carol] }
  - as: bob
    leave: { conversation: $release }
  - as: admin
    remove: { conversation: $release, account: $carol }
  - &retries
    effect: none
    proves: operation.replay
    steps:
      - as: $who
        post: { conversation: $release, text: Only once, operation: "post-${who}" }
        for: { who: [$bob, $carol] }
        may_refuse: true
        proves: operation.replay
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol] }
    given: readd.not-a-ban
  - *retries
