title: A read that fails several times is no sign of lost access
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass:
      when:
        - { before: entries, conversation: $release, times: 4, then: fail, status: 503 }
    proves: runtime.no-loss
    also: [{ proves: runtime.ack-after-work }]
