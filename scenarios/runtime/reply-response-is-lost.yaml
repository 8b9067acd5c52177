title: A reply whose response was lost is posted once
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: bob
    pass:
      replies: { text: { ends_with: "?" } }
      when:
        - { after: post, then: drop }
    proves: runtime.retry-same-operation
  - as: alice
    post: { conversation: $release, text: Thank you. }
  - as: bob
    pass: { replies: { text: { ends_with: "?" } } }
    proves: runtime.retry-same-operation
