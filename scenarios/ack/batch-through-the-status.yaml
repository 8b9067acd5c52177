title: A batch covers everything up to the captured status, and nothing that came after it
fixture: three-unread
steps:
  - as: bob
    status: {}
    save: captured
  - as: alice
    post: { conversation: $first, text: Right after }
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: fourth
  - as: bob
    ack_all: { through: $captured.position }
    expect: { acknowledged: true }
    keeps: [alice, carol]
    proves: ack.batch
  - as: bob
    notifications: { filter: all, pages: all }
    expect:
      notifications:
        - { subject: { id: $first }, read: false }
        - { subject: { id: $second }, read: true }
        - { subject: { id: $third }, read: true }
        - { subject: { id: $fourth }, read: false }
    eventually: true
    proves: ack.batch
