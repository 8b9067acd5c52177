title: A batch through a position not yet reached does not swallow later activity
fixture: release-review
# A server with this fault would swallow a sentinel too.
sentinels: false
steps:
  - as: bob
    notification: { conversation: $release }
    eventually: true
    save: seen
  - as: bob
    ack_all: { through: { plus: [$seen.position, 1000000] } }
    may_refuse: true
    proves: ack.future
  - as: alice
    post: { conversation: $release, text: Later }
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: newer
  - as: bob
    notifications: { pages: all }
    expect: { notifications: [{ subject: { id: $release } }, { subject: { id: $newer } }] }
    eventually: true
    proves: ack.future
