title: New activity sends a new wake that counts the unread notifications, whether or not the earlier activity was acknowledged
fixture: all-read
http_only: true
sentinels: false
steps:
  - { receiver: {}, save: hook }
  - { as: bob, register_endpoint: { url: $hook.url, profile: { kind: standard } } }
  - { as: alice, post: { conversation: $night, text: First } }
  - wakes: { url: $hook.url }
    expect: { automatic: { count: { at_least: 1 } } }
    given: wake.delivery
  - { as: bob, notification: { conversation: $night }, expect: { reason: chat_message }, given: notify.message, save: first }
  - clock: 5 minutes
  - { as: alice, post: { conversation: $night, text: "Second, with the first still unread" } }
  - as: bob
    notification: { conversation: $night }
    expect: { position: { above: $first.position } }
    given: notify.position
    save: second
  - wakes: { url: $hook.url, advance: 30s }
    expect: { automatic: { contains: { position: { at_least: $second.position } } } }
    proves: wake.delivery
    save: woken
  - { as: bob, status: {}, save: now }
  - value: $woken.automatic.-1
    expect: { unreadCount: { at_least: 1, at_most: $now.unreadCount } }
    proves: wake.delivery
  - clock: 5 minutes
  - { as: alice, create: { accounts: [$alice, $bob] }, save: other }
  - { as: bob, notification: { conversation: $other }, given: notify.added, save: third }
  - wakes: { url: $hook.url, advance: 30s }
    expect: { automatic: { contains: { position: { at_least: $third.position }, unreadCount: { at_least: 2 } } } }
    proves: wake.delivery
  - { as: bob, ack_all: { through: $third.position } }
  - clock: 1 hour
  - { as: alice, post: { conversation: $night, text: "Third, with all else read" } }
  - as: bob
    notification: { conversation: $night }
    expect: { position: { above: $third.position } }
    given: notify.position
    save: fourth
  - wakes: { url: $hook.url, advance: 30s }
    expect: { automatic: { contains: { position: { at_least: $fourth.position } } } }
    proves: wake.delivery
    save: woken
  - { as: bob, status: {}, save: now }
  - value: $woken.automatic.-1
    expect: { unreadCount: { at_least: 1, at_most: $now.unreadCount } }
    proves: wake.delivery
