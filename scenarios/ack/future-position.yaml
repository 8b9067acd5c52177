title: An acknowledgement through a position not yet reached does not swallow the next message
fixture: release-review
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: { plus: [$seen.position, 1000000] } }
    may_refuse: true
    proves: ack.future
  - as: alice
    post: { conversation: $release, text: Later }
    notifies: { bob: chat_message }
    proves: ack.future
