title: It gets through more notifications than one page holds by default
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    create: { accounts: [$alice, $bob], topic: "Topic ${n}" }
    times: 52
    save: more
  - as: alice
    post: { conversation: $each, text: Please look }
    for: { each: $more }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.follows-pages
