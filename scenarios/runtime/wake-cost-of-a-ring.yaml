title: Three copies of it in one conversation fall silent within their budgets
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Shall we start?" }
  - ring:
      conversation: $release
      runtimes: [bob, carol, alice]
      budget: 3
    proves: runtime.budget
