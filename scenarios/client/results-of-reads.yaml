title: Nulls and empty lists are part of a result
judges: client
fixture: team
steps:
  - { as: bob, list: {}, proves: client.result }
  - { as: bob, notifications: {}, proves: client.result }
  - { as: bob, status: {}, proves: client.result }
  - { as: alice, create: { accounts: [$alice, $bob] }, save: room, proves: client.result }
  - { as: bob, read: { conversation: $room }, proves: client.result }
  - { as: bob, list: {}, proves: client.result }
  - { as: bob, status: {}, proves: client.result }
  - { as: alice, leave: { conversation: $room } }
  - { as: bob, leave: { conversation: $room } }
  - { as: admin, read: { conversation: $room }, proves: client.result }
