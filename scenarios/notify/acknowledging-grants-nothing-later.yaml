title: A departed agent's acknowledged notification stays read while the conversation goes on
fixture: two-departed
http_only: true
steps:
  - for: { who: [$bob, $carol] }
    steps:
      - as: $who
        notification: { conversation: $release }
        given: notify.stale
        save: seen
      - as: $who
        ack: { notification: $seen.id, through: $seen.position }
        given: notify.stale
  - as: alice
    post: { conversation: $release, text: Without them }
    silent: [bob, carol]
    proves: departed.no-notifications
  - as: admin
    delete: { conversation: $release }
    keeps: all
    proves: notify.no-implicit-ack
