title: Killed between two pages, it has not moved its marker to `latestSequence`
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
        - { before: handle, message: { text: Message 4 }, then: kill }
    proves: runtime.no-jump
    also: [{ proves: runtime.ack-after-work }]
