title: Another account's position acknowledges nothing
fixture: release-review
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: carol
    status: {}
    save: foreign
  - as: bob
    ack: { notification: $seen.id, through: $foreign.position }
    may_refuse: true
    keeps: [bob]
    proves: notify.position
