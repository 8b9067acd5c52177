title: It posts no second reply, though the handler now words it differently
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
      wording: changing
      when:
        - { after: post, then: kill }
    proves: runtime.reply-once
