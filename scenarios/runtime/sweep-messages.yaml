title: Wherever in a pass a message lands, it is handled or stays unread
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    create: { accounts: [$alice, $bob], topic: "Topic ${n}" }
    times: 1
    save: more
  - as: alice
    post: { conversation: $more.0, text: Hello }
  - as: bob
    pass: { trigger: wake }
  - as: alice
    post: { conversation: $release, text: The first }
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass:
      sweep:
        do:
          - as: alice
            post: { conversation: $release, text: Meanwhile }
          - as: alice
            post: { conversation: $more.0, text: Meanwhile }
    proves: runtime.ack-observed
  - as: bob
    pass: { trigger: wake }
    proves: runtime.ack-observed
