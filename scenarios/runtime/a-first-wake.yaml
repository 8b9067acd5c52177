title: A woken runtime handles what is waiting, acknowledges it, and ends
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 3
  - as: carol
    post: { conversation: $release, text: Noted }
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.finishes
    also: [{ proves: runtime.no-loss }, { proves: runtime.in-order }, { proves: runtime.acknowledges }, { proves: runtime.quiet }]
