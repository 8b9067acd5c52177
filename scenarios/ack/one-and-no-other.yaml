title: Acknowledging one notification marks it read, and leaves older, newer and others' alone
fixture: three-unread
steps:
  - as: bob
    notification: { conversation: $second }
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
    expect: { acknowledged: true }
    keeps: [alice, carol]
    proves: ack.one
  - as: bob
    notifications: { filter: all, pages: all }
    expect:
      notifications:
        - { subject: { id: $first }, read: false }
        - { subject: { id: $second }, read: true }
        - { subject: { id: $third }, read: false }
    eventually: true
    proves: ack.one
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
    effect: none
    proves: ack.one
