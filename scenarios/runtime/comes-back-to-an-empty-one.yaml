title: A conversation that had no message at first is read again
judges: runtime
fixture: agent-on-duty
steps:
  - as: bob
    pass: { trigger: wake }
  - as: alice
    post: { conversation: $release, text: The first }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.null-not-closed
