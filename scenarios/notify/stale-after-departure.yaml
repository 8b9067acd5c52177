title: A notification outlives leaving and removal, and acknowledging it restores no access
fixture: two-departed
steps:
  - for: { who: [$bob, $carol] }
    steps:
      - as: $who
        notifications: { pages: all }
        expect: { notifications: [{ subject: { id: $release }, read: false }] }
        eventually: true
        proves: notify.stale
        save: unread
      - as: $who
        entries: { conversation: $release }
        expect: refused
        given: departed.no-access
      - as: $who
        ack: { notification: $unread.notifications.0.id, through: $unread.notifications.0.position }
        proves: notify.stale
      - as: $who
        notification: { conversation: $release }
        expect: { read: true }
        proves: notify.stale
      - as: $who
        entries: { conversation: $release }
        expect: refused
        proves: notify.stale
  - as: alice
    read: { conversation: $release }
    expect: { participants: { lacks: { accountId: { one_of: [$bob, $carol] } } } }
    proves: notify.stale
