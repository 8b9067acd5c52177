title: The first activity after a captured position is not covered by it
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: release
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: bob
    status: {}
    save: captured
  - as: alice
    post: { conversation: $release, text: Right after }
  - as: bob
    ack: { notification: $seen.id, through: $captured.position }
    proves: ack.keeps-newer
  - as: bob
    notification: { conversation: $release }
    expect: { read: false }
    proves: ack.keeps-newer
