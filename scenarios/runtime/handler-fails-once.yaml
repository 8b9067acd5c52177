title: An entry whose handler failed is handled later, and before those that follow it
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 4
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass:
      when:
        - { before: handle, message: { text: Message 2 }, then: fail }
    proves: runtime.no-loss
    also: [{ proves: runtime.in-order }, { proves: runtime.no-jump }, { proves: runtime.ack-after-work }]
