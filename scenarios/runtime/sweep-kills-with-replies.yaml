title: Killed at any point, it posts each reply once
judges: runtime
fixture: release-review
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: alice
    post: { conversation: $release, text: "Who signs?" }
  - as: bob
    pass:
      replies: { text: { ends_with: "?" } }
      sweep: { then: kill }
    proves: runtime.no-loss
    also: [{ proves: runtime.replies }, { proves: runtime.reply-once }]
