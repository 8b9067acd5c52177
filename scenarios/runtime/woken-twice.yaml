title: A wake with nothing new repeats no work
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: bob
    pass: { trigger: wake }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.duplicate-wake
