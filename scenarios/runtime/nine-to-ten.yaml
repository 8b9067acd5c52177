title: It goes from sequence 9 to 10, and from 99 to 100
judges: runtime
fixture: agent-on-duty
steps:
  - next_sequence: { conversation: $release, next: "9" }
  - as: alice
    post: { conversation: $release, text: Nine }
  - next_sequence: { conversation: $incident, next: "98" }
  - as: carol
    post: { conversation: $incident, text: "Alert ${n}" }
    times: 3
  - as: bob
    pass: { trigger: wake }
    proves: runtime.big-sequences
    also: [{ proves: runtime.in-order }]
  - as: alice
    post: { conversation: $release, text: "Past nine ${n}" }
    times: 2
  - as: carol
    post: { conversation: $incident, text: Past a hundred }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.big-sequences
