title: A page whose body is cut off is read again
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: bob
    pass:
      when:
        - { after: entries, then: truncate }
    proves: runtime.no-loss
