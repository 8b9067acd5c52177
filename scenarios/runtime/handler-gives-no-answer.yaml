title: A handler that hangs up, or answers something else than JSON, has failed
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
        - { before: handle, message: { text: Message 2 }, then: drop }
        - { before: handle, message: { text: Alert 2 }, then: garble }
    proves: runtime.no-loss
