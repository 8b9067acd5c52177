title: A leave or a removal notifies neither those who stay, nor the one who goes, nor the admin
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $carol, $dave] }
    save: release
  - for: { who: [$carol, $dave] }
    steps:
      - as: $who
        notification: { conversation: $release }
        save: seen
      - as: $who
        ack: { notification: $seen.id, through: $seen.position }
  - as: bob
    leave: { conversation: $release }
    silent: all
    proves: membership.departure-silent
  - as: admin
    remove: { conversation: $release, account: $carol }
    silent: all
    proves: membership.departure-silent
  - as: dave
    add: { conversation: $release, accounts: [$admin] }
  - silent: all
    proves: membership.departure-silent
    steps:
      - as: alice
        leave: { conversation: $release }
      - as: admin
        remove: { conversation: $release, account: $dave }
  - as: alice
    create: { accounts: [$alice, $bob] }
    save: pair
  - as: $who
    leave: { conversation: $pair }
    for: { who: [$alice, $bob] }
    silent: all
    proves: membership.departure-silent
