title: Positions past 2^53 stay exact in requests and results
judges: client
fixture: release-review
steps:
  - steps:
      - next_position: { account: $bob, next: $next }
      - { as: alice, post: { conversation: $release, text: Far on } }
      - { as: bob, notification: { conversation: $release }, save: seen, proves: client.big-sequences }
      - { as: bob, status: {}, proves: client.big-sequences }
      - { as: bob, ack: { notification: $seen.id, through: $seen.position }, proves: client.big-sequences }
      - { as: bob, ack_all: { through: $seen.position }, proves: client.big-sequences }
    for: { next: ["9007199254740993", "9223372036854775001"] }
