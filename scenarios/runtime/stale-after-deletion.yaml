title: A notification for a deleted conversation holds up no other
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
    delete: { conversation: $release }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.stale
  - as: bob
    pass: { trigger: start }
    proves: runtime.stale
