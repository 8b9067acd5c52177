title: Whichever request or response is dropped, it loses nothing and doubles no reply
judges: runtime
fixture: release-review
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: bob
    pass:
      replies: { text: { ends_with: "?" } }
      sweep: { then: drop }
    proves: runtime.no-loss
    also: [{ proves: runtime.retry-same-operation }, { proves: runtime.replies }]
