title: With a budget of 0 it posts nothing, and still handles everything
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: bob
    pass: { replies: all, budget: 0 }
    proves: runtime.budget
    also: [{ proves: runtime.no-loss }]
