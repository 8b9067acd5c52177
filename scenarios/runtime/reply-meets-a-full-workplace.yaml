title: A reply that found the workplace full is posted later
judges: runtime
fixture: agent-on-duty
# Lenient, because no source gives the status of a capacity error.
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: bob
    pass:
      replies: { text: { ends_with: "?" } }
      lenient: true
      when:
        - { before: post, then: capacity }
    proves: runtime.replies
