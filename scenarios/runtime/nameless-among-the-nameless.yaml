title: With no name of its own, it still tells others from itself
judges: runtime
fixture: agent-on-duty
accounts:
  alice: { name: null }
  bob: { name: null }
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: bob
    pass: { replies: all }
    proves: runtime.identity-by-id
