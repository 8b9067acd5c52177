title: A message that lands just before its own reply is not passed over
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: bob
    pass:
      replies: { text: { ends_with: "?" } }
      when:
        - before: post
          do:
            - as: carol
              post: { conversation: $release, text: Wait for me. }
    proves: runtime.no-jump
    also: [{ proves: runtime.ack-observed }]
  - as: bob
    pass: { trigger: wake }
    proves: runtime.no-jump
