title: Added back, it handles the messages of its time away
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: The first }
  - as: bob
    pass: { trigger: wake }
  - as: admin
    remove: { conversation: $release, account: $bob }
  - as: alice
    post: { conversation: $release, text: "Missed ${n}" }
    times: 2
  - as: alice
    add: { conversation: $release, accounts: [$bob] }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.rejoin
