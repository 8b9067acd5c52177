title: A message moves the position of a notification that is already the account's newest
fixture: release-review
http_only: true
# A sentinel would be the newest notification.
sentinels: false
steps:
  - as: bob
    notification: { conversation: $release }
    expect: { reason: chat_message }
    given: notify.message
    save: seen
  - for: { author: [$alice, $alice, $carol] }
    steps:
      - as: $author
        post: { conversation: $release, text: One more }
      - as: bob
        notification: { conversation: $release }
        expect: { position: { above: $seen.position } }
        proves: notify.position
        save: newer
      - as: bob
        ack: { notification: $newer.id, through: $seen.position }
        may_refuse: true
      - as: bob
        notification: { conversation: $release }
        expect: { read: false }
        proves: ack.keeps-newer
        save: seen
