title: A message that wakes it while it is busy is handled once
judges: runtime
fixture: agent-on-duty
steps:
  - as: bob
    pass: { trigger: wake }
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: bob
    pass:
      when:
        - before: handle
          message: { text: Message 2 }
          then: overlap
          do:
            - as: alice
              post: { conversation: $release, text: Meanwhile }
    proves: runtime.overlap
  - as: bob
    pass: { trigger: wake }
    proves: runtime.overlap
    also: [{ proves: runtime.no-loss }]
