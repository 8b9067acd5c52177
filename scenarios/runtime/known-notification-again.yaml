title: New activity under a known notification ID is new work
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
    pass: { trigger: wake }
    proves: runtime.duplicate-wake
  - as: alice
    post: { conversation: $release, text: The third }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.duplicate-wake
