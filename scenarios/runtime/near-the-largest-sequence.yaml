title: It follows pages of sequences near 2^63
judges: runtime
fixture: agent-on-duty
steps:
  - fault: { fault: short-pages, rows: 2 }
  - next_sequence: { conversation: $release, next: "9223372036854775001" }
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 5
  - as: bob
    pass: { trigger: wake }
    proves: runtime.big-sequences
  - as: alice
    post: { conversation: $release, text: One more }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.big-sequences
