title: Everyone whom a new conversation names is told that it was added
fixture: team
steps:
  - as: bob
    create: { accounts: [$alice, $bob, $carol] }
    notifies: { alice: chat_added, carol: chat_added }
    silent: [dave, admin]
    proves: notify.added
  - as: dave
    create: { accounts: [$dave, $admin], topic: A pair }
    notifies: { admin: chat_added }
    silent: [alice, bob, carol]
    proves: notify.added
