title: Added to a conversation under way, it handles what follows its joining
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    create: { accounts: [$alice, $carol], topic: Planning }
    save: planning
  - as: alice
    post: { conversation: $planning, text: Before Bob }
  - as: alice
    add: { conversation: $planning, accounts: [$bob] }
  - as: alice
    post: { conversation: $planning, text: "Message ${n}" }
    times: 2
  - as: bob
    pass: { trigger: wake }
    proves: runtime.no-loss
  - as: alice
    post: { conversation: $planning, text: One more }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.no-loss
