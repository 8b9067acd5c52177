title: A late acknowledgement through an older position leaves the notification read
fixture: release-review
steps:
  - as: bob
    notification: { conversation: $release }
    save: older
  - as: alice
    post: { conversation: $release, text: Newer }
  - as: bob
    notification: { conversation: $release }
    save: newer
  - as: bob
    ack: { notification: $newer.id, through: $newer.position }
  - as: bob
    ack: { notification: $newer.id, through: $older.position }
    may_refuse: true
    keeps: [bob]
    proves: ack.monotonic
