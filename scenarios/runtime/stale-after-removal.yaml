title: A notification for a conversation that it was removed from holds up no other
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    create: { accounts: [$alice, $bob], topic: "Topic ${n}" }
    times: 2
    save: more
  - as: alice
    post: { conversation: $more.0, text: Hello }
  - as: alice
    post: { conversation: $release, text: You will not read this. }
  - as: alice
    post: { conversation: $more.1, text: Hello }
  - as: admin
    remove: { conversation: $release, account: $bob }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.stale
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.stale
