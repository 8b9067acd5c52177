title: A watch reports what is unread once, and runs on
judges: client
fixture: release-review
steps:
  - { as: bob, watch: {}, proves: client.wait, also: [{ proves: client.poll-spacing }] }
