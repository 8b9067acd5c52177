title: Each return brings a new chat_added, whether the old notification was unread or read
fixture: two-departed
steps:
  - &return
    as: alice
    add: { conversation: $release, accounts: [$bob, $carol] }
    expect: { changed: true, entry: { accountIds: [$bob, $carol] } }
    given: readd.not-a-ban
    also:
      - { notifies: { bob: chat_added, carol: chat_added }, proves: readd.notifies }
  - &depart
    steps:
      - as: bob
        leave: { conversation: $release }
      - as: admin
        remove: { conversation: $release, account: $carol }
  - *return
  - for: { who: [$bob, $carol] }
    steps:
      - as: $who
        notification: { conversation: $release }
        given: readd.notifies
        save: seen
      - as: $who
        ack: { notification: $seen.id, through: $seen.position }
  - *depart
  - *return
