title: A notification that is unread again lasts from its new activity, whatever that was
fixture: release-review
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
  - as: carol
    leave: { conversation: $release }
  - clock: 20 days
  - as: alice
    post: { conversation: $release, text: Weeks later }
    notifies: { bob: chat_message }
    given: notify.message
  - as: alice
    add: { conversation: $release, accounts: [$carol] }
    notifies: { carol: chat_added }
    given: readd.notifies
  - clock: 29 days
  - as: $who
    notifications: { pages: all }
    for: { who: [$bob, $carol] }
    expect: { notifications: [{ subject: { id: $release } }] }
    proves: notify.window
