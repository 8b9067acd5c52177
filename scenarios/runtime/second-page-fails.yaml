title: When a later page fails, it has neither jumped nor acknowledged
judges: runtime
fixture: agent-on-duty
steps:
  - fault: { fault: short-pages, rows: 3 }
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 7
  - as: bob
    pass:
      when:
        - { before: entries, conversation: $release, skip: 1, times: 3, then: fail }
    proves: runtime.no-jump
    also: [{ proves: runtime.ack-after-work }]
