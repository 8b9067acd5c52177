title: A batch covers any number of notifications, with positions of one, two and three digits
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    times: 2
  - as: bob
    status: {}
    save: early
  - as: alice
    create: { accounts: [$bob, $alice] }
    times: 102
  - as: bob
    ack_all: { through: $early.position }
    proves: ack.batch
  - as: bob
    notifications: { limit: 100, pages: all }
    expect: { notifications: { count: 102 } }
    proves: ack.batch
  - as: bob
    status: {}
    save: captured
  - as: bob
    ack_all: { through: $captured.position }
    proves: ack.batch
  - as: bob
    notifications: { limit: 100, pages: all }
    expect: { notifications: [] }
    eventually: true
    proves: ack.batch
