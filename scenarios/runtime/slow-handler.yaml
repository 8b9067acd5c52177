title: While the handler works on one message, it neither goes on nor acknowledges
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 3
  - as: bob
    pass:
      when:
        - { before: handle, message: { text: Message 1 }, then: stall }
        - { before: handle, message: { text: Message 3 }, then: stall }
    proves: runtime.in-order
    also: [{ proves: runtime.ack-after-work }]
