title: A wake that its receiver failed comes again, under the same ID and with the same body
fixture: all-read
http_only: true
sentinels: false
steps:
  - { receiver: { fails: 2 }, save: hook }
  - { as: bob, register_endpoint: { url: $hook.url, profile: { kind: standard } } }
  - { as: alice, post: { conversation: $night, text: The receiver is down } }
  - wakes: { url: $hook.url }
    expect: { automatic: { count: { at_least: 1 } } }
    given: wake.delivery
    save: failed
  - wakes: { url: $hook.url, advance: 2 minutes }
    expect: { taken: { count: { at_least: 1 } } }
    proves: wake.retry
  # A server may remind an account of what is unread, but not instead of the retry.
  - wakes: { url: $hook.url, advance: 2 minutes }
    expect: { one_of: [{ taken: { contains: { id: $failed.automatic.0.id } } }, { automatic: { count: 1 } }] }
    proves: wake.delivery
