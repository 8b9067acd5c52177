title: A later pass handles only what is new
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 3
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass: { trigger: wake }
  - as: alice
    post: { conversation: $release, text: Message 4 }
  - as: carol
    post: { conversation: $incident, text: It is fixed. }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.saves-marker
  - as: carol
    leave: { conversation: $release }
  - as: bob
    pass: { trigger: start }
    proves: runtime.saves-marker
