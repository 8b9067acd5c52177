title: Against a peer who answers everything, it stops within its budget
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Shall we start?" }
  - ring:
      conversation: $release
      runtimes: [bob]
      peers: [alice]
      budget: 3
    proves: runtime.budget
