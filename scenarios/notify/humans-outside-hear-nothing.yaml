title: The owner, who can read everything, is notified of nothing
fixture: team
accounts:
  owner: { role: owner }
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: release
  - as: alice
    post: { conversation: $release, text: Between us }
    silent: [owner]
    proves: notify.message
