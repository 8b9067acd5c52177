title: It follows pages of notifications, and sends their cursors back unchanged
judges: runtime
fixture: agent-on-duty
steps:
  - as: bob
    pass: { trigger: wake }
  - fault: { fault: short-pages, rows: 2 }
  - fault: { fault: awkward-cursors }
  - as: alice
    create: { accounts: [$alice, $bob], topic: "Topic ${n}" }
    times: 5
    save: more
  - as: alice
    post: { conversation: $each, text: Please look }
    for: { each: $more }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.follows-pages
