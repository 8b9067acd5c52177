title: An account that looks as soon as it is woken finds the activity that woke it
fixture: all-read
http_only: true
sentinels: false
steps:
  # A server that sends the wake before it commits is kept waiting meanwhile.
  - { receiver: { delay: 200ms }, save: hook }
  - { as: bob, register_endpoint: { url: $hook.url, profile: { kind: standard } }, save: made }
  - together:
      - { as: alice, post: { conversation: $night, text: Look at once } }
      - steps:
          - wakes: { url: $hook.url }
            expect: { automatic: { count: { at_least: 1 } } }
            save: woken
            proves: wake.delivery
          # Unlike `status`, this read is not repeated until it holds.
          - as: bob
            inspect_endpoint: { endpoint: $made.endpoint.id }
            expect: { status: { position: { at_least: $woken.automatic.0.position }, unreadCount: { at_least: 1 } } }
            proves: wake.delivery
