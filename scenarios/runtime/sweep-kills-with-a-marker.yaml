title: Killed at any point of a later pass, it keeps the marker that it had
judges: runtime
fixture: release-review
steps:
  - as: bob
    pass: { trigger: wake }
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: bob
    pass:
      sweep: { then: kill }
    proves: runtime.no-loss
    also: [{ proves: runtime.saves-marker }]
