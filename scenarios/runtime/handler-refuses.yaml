title: A 4xx from the handler is failed work too, and no sign of lost access
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 3
  - as: carol
    post: { conversation: $incident, text: "Alert ${n}" }
    times: 2
  - as: bob
    pass:
      when:
        - { before: handle, message: { text: Message 3 }, then: fail, status: 404 }
        - { before: handle, message: { text: Alert 1 }, then: fail, status: 422 }
    proves: runtime.no-loss
    also: [{ proves: runtime.ack-after-work }]
