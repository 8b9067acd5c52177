title: The status counts unread notifications, not messages, as they come and are read
fixture: three-unread
steps:
  - as: alice
    post: { conversation: $first, text: "Message ${n}" }
    times: 3
  - &check
    as: bob
    status: {}
    expect: agrees with the list
    proves: notify.status
  - as: bob
    notification: { conversation: $first }
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
    times: 2
  - *check
  - as: alice
    post: { conversation: $first, text: Unread again }
  - *check
  - as: bob
    leave: { conversation: $first }
  - as: admin
    remove: { conversation: $second, account: $bob }
  - as: admin
    delete: { conversation: $third }
  - *check
