title: An entry whose handler fails again and again is not given up
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 3
  - as: bob
    pass:
      when:
        - { before: handle, message: { text: Message 2 }, times: 4, then: fail, status: 503 }
    proves: runtime.no-loss
    also: [{ proves: runtime.in-order }, { proves: runtime.no-jump }]
