title: Started after its notifications expired, it catches up on old and new conversations
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: The first }
  - as: bob
    pass: { trigger: wake }
  - as: alice
    post: { conversation: $release, text: The second }
  - as: alice
    create: { accounts: [$alice, $bob], topic: "Topic ${n}" }
    times: 1
    save: more
  - as: alice
    post: { conversation: $more.0, text: Welcome }
  - clock: 45 days
  - as: bob
    pass: { trigger: start }
    proves: runtime.rediscovers
