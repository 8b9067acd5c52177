title: With a hundred participants, the first and the last are notified alike
fixture: team
accounts:
  crowd: { count: 97 }
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice, ...$crowd, $carol] }
    notifies: { bob: chat_added, carol: chat_added }
    proves: notify.added
    save: hall
  - as: alice
    post: { conversation: $hall, text: To all }
    notifies: { bob: chat_message, carol: chat_message }
    proves: notify.message
  - as: $who
    notification: { conversation: $hall }
    for: { who: $crowd.88.. }
    expect: { reason: chat_message }
    proves: notify.message
