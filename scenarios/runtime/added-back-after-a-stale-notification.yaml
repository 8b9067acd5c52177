title: Having found a conversation unreadable, it still catches up when it is added back
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: The first }
  - as: bob
    pass: { trigger: wake }
  - as: alice
    post: { conversation: $release, text: Unread when it left }
  - as: admin
    remove: { conversation: $release, account: $bob }
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass: { trigger: wake }
  - as: alice
    post: { conversation: $release, text: Missed }
  - as: alice
    add: { conversation: $release, accounts: [$bob] }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.rejoin
    also: [{ proves: runtime.saves-marker }]
