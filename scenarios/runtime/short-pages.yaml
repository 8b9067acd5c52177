title: It follows pages that are shorter than it asked for
judges: runtime
fixture: agent-on-duty
steps:
  - fault: { fault: short-pages, rows: 2 }
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 7
  - as: bob
    pass: { trigger: wake }
    proves: runtime.follows-pages
  - as: alice
    post: { conversation: $release, text: One more }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.follows-pages
