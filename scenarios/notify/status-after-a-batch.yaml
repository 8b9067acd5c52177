title: The status agrees with the list after a batch that covers only some
fixture: three-unread
steps:
  - as: bob
    notification: { conversation: $second }
    save: seen
  - as: bob
    ack_all: { through: $seen.position }
  - as: bob
    status: {}
    expect: agrees with the list
    proves: notify.status
