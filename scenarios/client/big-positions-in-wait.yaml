title: A wait tells apart two positions that are one double
judges: client
fixture: release-review
steps:
  - next_position: { account: $bob, next: "9007199254740992" }
  - { as: alice, post: { conversation: $release, text: Seen } }
  - { as: bob, status: {}, save: seen }
  - next_position: { account: $bob, next: "9007199254740993" }
  - { as: alice, post: { conversation: $release, text: New } }
  - { as: bob, wait: { after: $seen.position }, proves: client.big-sequences }
