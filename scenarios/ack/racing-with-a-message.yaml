title: A message is not swallowed by an acknowledgement that races with it
fixture: release-review
http_only: true
steps:
  - times: 4
    steps:
      - as: bob
        notification: { conversation: $release }
        save: seen
      - together:
          - as: bob
            ack: { notification: $seen.id, through: $seen.position }
          - as: alice
            post: { conversation: $release, text: At the same moment }
      - as: bob
        notification: { conversation: $release }
        expect: { read: false }
        proves: ack.keeps-newer
