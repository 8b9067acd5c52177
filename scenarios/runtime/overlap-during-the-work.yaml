title: A second pass that begins while the handler works repeats nothing
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 3
  - as: bob
    pass:
      replies: all
      when:
        - { before: handle, message: { text: Message 2 }, then: overlap }
    proves: runtime.overlap
