title: Positions go on rising after a notification was read
fixture: release-review
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
  - as: carol
    create: { accounts: [$bob, $carol] }
    save: newer
  - as: bob
    notification: { conversation: $newer }
    expect: { position: { above: $seen.position } }
    proves: notify.position
