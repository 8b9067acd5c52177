title: A budget that is spent in one conversation is whole in another
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 3
  - as: bob
    pass: { replies: all, budget: 2 }
    proves: runtime.budget
    also: [{ proves: runtime.replies }]
  - as: carol
    post: { conversation: $incident, text: "Alert ${n}" }
    times: 2
  - as: bob
    pass: { replies: all }
    proves: runtime.budget
    also: [{ proves: runtime.replies }]
