title: After a null continuation, it reads on when there is more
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
    proves: runtime.null-not-closed
  - as: alice
    post: { conversation: $release, text: The third }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.null-not-closed
