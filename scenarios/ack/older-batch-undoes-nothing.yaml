title: A late batch through an older position leaves read what was read
fixture: three-unread
steps:
  - as: bob
    notification: { conversation: $first }
    save: oldest
  - as: bob
    notification: { conversation: $second }
    save: middle
  - as: bob
    notification: { conversation: $third }
    save: newest
  - as: bob
    ack: { notification: $newest.id, through: $newest.position }
  - as: bob
    ack_all: { through: $middle.position }
  - as: bob
    ack_all: { through: $oldest.position }
    may_refuse: true
    proves: ack.monotonic
  - as: bob
    notifications: { pages: all }
    expect: { notifications: { lacks: { subject: { id: { one_of: [$second, $third] } } } } }
    proves: ack.monotonic
