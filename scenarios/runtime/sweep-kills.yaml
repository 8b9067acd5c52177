title: Killed at any point, it loses nothing, and what it acknowledged is saved
judges: runtime
fixture: agent-on-duty
steps:
  - fault: { fault: short-pages, rows: 3 }
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 3
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass:
      sweep: { then: kill }
    proves: runtime.no-loss
    also: [{ proves: runtime.no-jump }, { proves: runtime.ack-after-work }]
  - as: alice
    post: { conversation: $release, text: One more }
  - as: carol
    post: { conversation: $incident, text: It is fixed. }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.ack-after-work
