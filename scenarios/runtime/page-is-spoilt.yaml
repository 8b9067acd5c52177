title: A page that is cut off, or is not JSON, is no empty page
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
        - { after: entries, conversation: $release, times: 3, then: truncate }
        - { before: entries, conversation: $incident, then: garble }
    proves: runtime.no-loss
