title: Sequences past 2^53 stay exact in requests and results
judges: client
fixture: release-review
steps:
  - steps:
      - next_sequence: { conversation: $release, next: $next }
      - { as: alice, post: { conversation: $release, text: First }, save: first, proves: client.big-sequences }
      - { as: alice, post: { conversation: $release, text: "Then ${n}" }, times: 3 }
      - as: bob
        entries: { conversation: $release, after: $first.entry.sequence, limit: 2, pages: all }
        proves: client.big-sequences
    for: { next: ["9007199254740993", "9223372036854775801"] }
  - { as: alice, add: { conversation: $release, accounts: [$dave] }, proves: client.big-sequences }
  - { as: dave, read: { conversation: $release }, proves: client.big-sequences }
  - { as: dave, list: {}, proves: client.big-sequences }
  - { as: dave, entries: { conversation: $release }, proves: client.big-sequences }
