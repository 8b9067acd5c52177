title: Neither a new start, nor a day, nor being added back renews its budget
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: bob
    pass: { replies: all, budget: 2 }
    proves: runtime.budget
  - as: admin
    remove: { conversation: $release, account: $bob }
  - clock: 2 days
  - as: alice
    add: { conversation: $release, accounts: [$bob] }
  - as: alice
    post: { conversation: $release, text: Welcome back }
  - as: bob
    pass: { trigger: start, replies: all }
    proves: runtime.budget
