title: An admin who was removed is not notified, although it can still read
fixture: team
accounts:
  deputy: { role: admin }
steps:
  - as: alice
    create: { accounts: [$deputy, $alice, $bob] }
    save: release
  - as: admin
    remove: { conversation: $release, account: $deputy }
  - as: alice
    post: { conversation: $release, text: Without the deputy }
    silent: [deputy]
    proves: departed.no-notifications
