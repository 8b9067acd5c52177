title: An operation is remembered after more than a hundred later ones
fixture: release-review
http_only: true
steps:
  - as: alice
    post: { conversation: $release, text: Only once, operation: post }
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 105
  - as: alice
    post: { conversation: $release, text: Only once, operation: post }
    effect: none
    proves: operation.replay
