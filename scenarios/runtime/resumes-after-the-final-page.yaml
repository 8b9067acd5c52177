title: It saves its marker on the final page too
judges: runtime
fixture: agent-on-duty
steps:
  - fault: { fault: short-pages, rows: 3 }
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 7
  - as: bob
    pass: { trigger: wake }
  - as: alice
    post: { conversation: $release, text: Message 8 }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.saves-marker
