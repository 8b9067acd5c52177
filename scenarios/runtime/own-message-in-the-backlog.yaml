title: A message of its own in the backlog is no proof that it handled those before it
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: bob
    post: { conversation: $release, text: Sent by hand }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.no-jump
