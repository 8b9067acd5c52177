title: Woken by a new message, it handles the older ones whose notification expired
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: The first }
  - as: bob
    pass: { trigger: wake }
  - as: alice
    post: { conversation: $release, text: The second }
  - clock: 45 days
  - as: alice
    post: { conversation: $release, text: The third }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.no-jump
