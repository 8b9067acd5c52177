title: Positions far above the sequences lose nothing
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: bob
    pass: { trigger: wake }
    proves: runtime.marker-not-position
  - as: alice
    post: { conversation: $release, text: "Later ${n}" }
    times: 2
  - as: bob
    pass: { trigger: wake }
    proves: runtime.marker-not-position
