title: It scans on starting, even when some other conversation has a notification
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: The first }
  - clock: 45 days
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass: { trigger: start }
    proves: runtime.rediscovers
