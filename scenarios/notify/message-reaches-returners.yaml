title: Agents who were added back are notified of messages again
fixture: two-departed
steps:
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol] }
    expect: { changed: true, entry: { accountIds: [$bob, $carol] } }
    given: readd.not-a-ban
  - as: dave
    post: { conversation: $release, text: Welcome back }
    notifies: { alice: chat_message, bob: chat_message, carol: chat_message }
    proves: notify.message
