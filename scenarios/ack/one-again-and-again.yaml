title: Each round of activity can be acknowledged, also once positions have gained a digit
fixture: release-review
http_only: true
steps:
  - times: 3
    steps:
      - as: alice
        post: { conversation: $release, text: More }
        times: 4
      - as: bob
        notification: { conversation: $release }
        save: seen
      - as: bob
        ack: { notification: $seen.id, through: $seen.position }
        proves: ack.one
      - as: bob
        notification: { conversation: $release }
        expect: { read: true }
        proves: ack.one
