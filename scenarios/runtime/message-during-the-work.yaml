title: A message that comes while the handler works is handled or stays unread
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
        - before: handle
          message: { text: Message 2 }
          do:
            - as: alice
              post: { conversation: $release, text: Meanwhile }
            - as: carol
              post: { conversation: $incident, text: Meanwhile }
    proves: runtime.ack-observed
  - as: bob
    pass: { trigger: wake }
    proves: runtime.ack-observed
    also: [{ proves: runtime.no-jump }]
