title: No kind of read marks a notification read
fixture: release-review
steps:
  - as: bob
    notification: { conversation: $release }
    expect: { read: false }
    proves: notify.no-implicit-ack
  - keeps: all
    proves: notify.no-implicit-ack
    steps:
      - as: bob
        list: { limit: 50, pages: all }
      - as: bob
        read: { conversation: $release }
      - as: bob
        read: { conversation: $release, include: accounts }
      - as: bob
        entries: { conversation: $release, limit: 1, pages: all }
      - as: bob
        entries: { conversation: $release, include: accounts, pages: all }
      - as: bob
        entries: { conversation: $release, after: $opening.entry.sequence }
      - as: admin
        entries: { conversation: $release, pages: all }
      - as: bob
        notifications: { pages: all }
      - as: bob
        status: {}
  # A look at the notifications may itself be the read that marks them.
  - as: $who
    notification: { conversation: $release }
    for: { who: [$bob, $carol] }
    expect: { read: false }
    proves: notify.no-implicit-ack
