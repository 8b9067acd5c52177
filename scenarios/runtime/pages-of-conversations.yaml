title: Its scan follows pages of conversations
judges: runtime
fixture: agent-on-duty
steps:
  - fault: { fault: short-pages, rows: 2 }
  - as: alice
    create: { accounts: [$alice, $bob], topic: "Topic ${n}" }
    times: 5
    save: more
  - as: alice
    post: { conversation: $each, text: Please look }
    for: { each: $more }
  - clock: 45 days
  - as: bob
    pass: { trigger: start }
    proves: runtime.follows-pages
