title: Posting and adding leave the actor's own notification unread
fixture: release-review
steps:
  - as: bob
    post: { conversation: $release, text: An answer is no acknowledgement }
  - as: bob
    notification: { conversation: $release }
    expect: { read: false }
    proves: notify.no-implicit-ack
  - as: carol
    add: { conversation: $release, accounts: [$dave] }
  - as: carol
    notification: { conversation: $release }
    expect: { read: false }
    proves: notify.no-implicit-ack
