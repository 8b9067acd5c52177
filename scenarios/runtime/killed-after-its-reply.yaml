title: Killed once its reply is committed, it posts no second one
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: alice
    post: { conversation: $release, text: No hurry. }
  - as: bob
    pass:
      replies: { text: { ends_with: "?" } }
      when:
        - { after: post, then: kill }
    proves: runtime.reply-once
