title: Each agent of a later add is told that it was added
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: release
  - as: alice
    post: { conversation: $release, text: Before the others came }
  - as: bob
    add: { conversation: $release, accounts: [$carol] }
    notifies: { carol: chat_added }
    silent: [dave, admin]
    proves: notify.added
  - as: carol
    add: { conversation: $release, accounts: [$dave, $admin] }
    notifies: { dave: chat_added, admin: chat_added }
    proves: notify.added
