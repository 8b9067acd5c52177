title: New activity makes a read notification unread, and still only one
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: release
  - times: 3
    steps:
      - as: bob
        notification: { conversation: $release }
        save: seen
      - as: bob
        ack: { notification: $seen.id, through: $seen.position }
      - as: alice
        post: { conversation: $release, text: "Round ${n}" }
      - as: bob
        notifications: { filter: all, pages: all }
        expect: { notifications: [{ subject: { id: $release }, reason: chat_message, read: false }] }
        eventually: true
        proves: notify.grouped
