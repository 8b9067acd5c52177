title: Neither a member nor an admin can acknowledge another account's notification
fixture: release-review
steps:
  - as: alice
    create: { accounts: [$admin, $alice] }
    save: other
  - as: alice
    post: { conversation: $other, text: So that the admin's position is not behind Bob's }
    times: 2
  - as: bob
    notification: { conversation: $release }
    save: seen
  - keeps: [bob]
    proves: notify.private
    steps:
      - for: { who: [$carol, $admin] }
        steps:
          - as: $who
            status: {}
            save: own
          - as: $who
            ack: { notification: $seen.id, through: $position }
            for: { position: [$seen.position, $own.position] }
            may_refuse: true
            proves: notify.private
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
