title: A reply that can no longer be posted fails nothing
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass:
      replies: { text: { ends_with: "?" } }
      when:
        - before: post
          do:
            - as: admin
              remove: { conversation: $release, account: $bob }
    proves: runtime.stale
  - as: carol
    post: { conversation: $incident, text: It is fixed. }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.stale
