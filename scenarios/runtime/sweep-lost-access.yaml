title: Wherever in a pass it loses access, the pass ends well, and it catches up when it is added back
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass:
      replies: { text: { ends_with: "?" } }
      sweep:
        do:
          - as: admin
            remove: { conversation: $release, account: $bob }
    proves: runtime.stale
  - as: alice
    post: { conversation: $release, text: Missed }
  - as: alice
    add: { conversation: $release, accounts: [$bob] }
  - as: bob
    pass: { replies: { text: { ends_with: "?" } } }
    proves: runtime.rejoin
