title: A batch through an older position covers nothing of a conversation that was joined since
fixture: release-review
steps:
  - as: carol
    create: { accounts: [$carol, $dave] }
    save: older
  - as: carol
    post: { conversation: $older, text: Before Bob came }
  - as: bob
    status: {}
    save: captured
  - as: carol
    add: { conversation: $older, accounts: [$bob] }
  - as: bob
    ack_all: { through: $captured.position }
    proves: ack.batch
  - as: bob
    notifications: { pages: all }
    expect: { notifications: [{ subject: { id: $older } }] }
    eventually: true
    proves: ack.batch
