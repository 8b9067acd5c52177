title: It reads a backlog of more than two full pages
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 103
  - as: bob
    pass: { trigger: wake }
    proves: runtime.follows-pages
  - as: alice
    post: { conversation: $release, text: One more }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.follows-pages
