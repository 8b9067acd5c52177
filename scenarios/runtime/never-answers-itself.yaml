title: It does not answer its own message, even if the handler would
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: bob
    pass: { replies: own-too, budget: 6 }
    proves: runtime.quiet
  - as: alice
    post: { conversation: $release, text: "And now?" }
  - as: bob
    pass: { replies: own-too }
    proves: runtime.quiet
