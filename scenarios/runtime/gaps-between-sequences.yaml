title: A gap between sequences is no missing entry
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: Before the gap }
  - next_sequence: { conversation: $release, next: "40" }
  - as: alice
    post: { conversation: $release, text: After the gap }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.big-sequences
  - next_sequence: { conversation: $release, next: "70" }
  - as: alice
    post: { conversation: $release, text: After another }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.big-sequences
