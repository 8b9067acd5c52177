title: It acknowledges a position past 2^53 exactly
judges: runtime
fixture: agent-on-duty
steps:
  - next_position: { account: $bob, next: "9007199254740993" }
  - as: alice
    post: { conversation: $release, text: The first }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.acknowledges
  - as: alice
    post: { conversation: $release, text: The second }
  - as: alice
    post: { conversation: $release, text: The third }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.acknowledges
