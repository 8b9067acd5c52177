title: A reply that the server could not take is posted later
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: bob
    pass:
      replies: { text: { ends_with: "?" } }
      when:
        - { before: post, times: 3, then: fail, status: 503 }
    proves: runtime.replies
