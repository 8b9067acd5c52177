title: A retried post adds no entry and notifies nobody, at once or after other activity
fixture: release-review
steps:
  - as: alice
    post: { conversation: $release, text: Only once, operation: post }
  - &retry
    as: alice
    post: { conversation: $release, text: Only once, operation: post }
    effect: none
    proves: operation.replay
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
  - *retry
  - as: alice
    post: { conversation: $release, text: "Something else ${n}" }
    times: 2
  - *retry
