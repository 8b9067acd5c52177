title: A long conversation does not move the marker of a short one
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 6
  - as: bob
    pass: { trigger: wake }
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.no-jump
  - as: alice
    post: { conversation: $release, text: Message 7 }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.no-jump
