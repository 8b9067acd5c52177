title: With no marker yet, it starts no later than its first join
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: The first }
  - as: bob
    leave: { conversation: $release }
  - as: alice
    post: { conversation: $release, text: Missed }
  - as: alice
    add: { conversation: $release, accounts: [$bob] }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.rejoin
    also: [{ proves: runtime.no-loss }]
