title: Losing a conversation that it has a marker for does no harm
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: The first }
  - as: bob
    pass: { trigger: wake }
  - as: alice
    post: { conversation: $release, text: The second }
  - as: bob
    leave: { conversation: $release }
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.stale
  - as: bob
    pass: { trigger: start }
    proves: runtime.stale
