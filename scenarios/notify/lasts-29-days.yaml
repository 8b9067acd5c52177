title: An unread notification is there 29 days after its latest activity
fixture: three-unread
steps:
  - as: bob
    notifications: { pages: all }
  - clock: 29 days
  - as: bob
    notifications: { pages: all }
    expect: { notifications: [{ subject: { id: $first } }, { subject: { id: $second } }, { subject: { id: $third } }] }
    proves: notify.window
  - as: alice
    post: { conversation: $second, text: Just in time }
    notifies: { bob: chat_message }
    given: notify.message
  - clock: 29 days
  - as: bob
    notifications: { pages: all }
    expect: { notifications: { contains: { subject: { id: $second } } } }
    proves: notify.window
