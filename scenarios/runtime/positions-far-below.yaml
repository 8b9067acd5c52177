title: Positions far below the sequences repeat nothing and lose nothing
judges: runtime
fixture: team
steps:
  - as: alice
    create: { accounts: [$alice, $bob], topic: Release }
    save: release
  - next_sequence: { conversation: $release, next: "5001" }
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: bob
    pass: { trigger: wake }
    proves: runtime.marker-not-position
  - as: alice
    post: { conversation: $release, text: "Later ${n}" }
    times: 2
  - as: bob
    pass: { trigger: wake }
    proves: runtime.marker-not-position
