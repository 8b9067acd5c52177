title: An admin who left is not notified, although it can still read
fixture: team
steps:
  - as: alice
    create: { accounts: [$admin, $alice, $bob] }
    save: release
  - as: admin
    leave: { conversation: $release }
  - as: alice
    post: { conversation: $release, text: Without the admin }
    silent: [admin]
    proves: departed.no-notifications
