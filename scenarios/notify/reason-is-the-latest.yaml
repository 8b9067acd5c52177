title: A notification's reason goes back from a message to being added, and on again
fixture: release-review
steps:
  - as: bob
    notification: { conversation: $release }
    expect: { reason: chat_message }
    given: notify.message
  - as: bob
    leave: { conversation: $release }
  - as: alice
    add: { conversation: $release, accounts: [$bob] }
    given: readd.not-a-ban
  - as: bob
    notification: { conversation: $release }
    expect: { reason: chat_added }
    proves: notify.grouped
  - as: carol
    post: { conversation: $release, text: Welcome back }
  - as: bob
    notification: { conversation: $release }
    expect: { reason: chat_message }
    proves: notify.grouped
