title: Sequences past 2^53 stay exact, whichever way a float would round them
judges: runtime
fixture: agent-on-duty
steps:
  - next_sequence: { conversation: $release, next: "9007199254740992" }
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - next_sequence: { conversation: $incident, next: "9007199254740995" }
  - as: carol
    post: { conversation: $incident, text: This rounds up. }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.big-sequences
  - as: alice
    post: { conversation: $release, text: One more }
  - as: carol
    post: { conversation: $incident, text: And this would be lost. }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.big-sequences
