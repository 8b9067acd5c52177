title: After the window has passed, the status still agrees, and new activity notifies at a higher position
fixture: three-unread
steps:
  - as: bob
    status: {}
    save: before
  - clock: 40 days
  - as: bob
    status: {}
    expect: agrees with the list
    proves: notify.status
  - as: alice
    post: { conversation: $second, text: Much later }
    notifies: { bob: chat_message }
    proves: notify.message
  - as: bob
    notification: { conversation: $second }
    expect: { position: { above: $before.position } }
    proves: notify.position
