title: A reply that was committed and then answered with an error, or half an answer, is posted once
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: carol
    post: { conversation: $incident, text: "Is the disk full?" }
  - as: bob
    pass:
      replies: { text: { ends_with: "?" } }
      when:
        - { after: post, conversation: $release, then: fail, status: 502 }
        - { after: post, conversation: $incident, then: truncate }
    proves: runtime.retry-same-operation
