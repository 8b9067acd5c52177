title: A message that arrives during the work stays unread after the acknowledgement
fixture: release-review
steps:
  - times: 2
    steps:
      - as: bob
        notification: { conversation: $release }
        save: seen
      - as: alice
        post: { conversation: $release, text: "During the work ${n}" }
      - as: bob
        ack: { notification: $seen.id, through: $seen.position }
        proves: ack.keeps-newer
      - as: bob
        notification: { conversation: $release }
        expect: { read: false }
        proves: ack.keeps-newer
  - as: bob
    notifications: { pages: all }
    expect: { notifications: { contains: { subject: { id: $release } } } }
    proves: ack.keeps-newer
