title: Killed as soon as it has acknowledged, it has already saved its marker
judges: runtime
fixture: release-review
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: bob
    pass:
      when:
        - { after: ack, then: kill }
    proves: runtime.ack-after-work
  - as: alice
    post: { conversation: $release, text: Message 3 }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.ack-after-work
