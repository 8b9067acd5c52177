title: A notification of an unknown kind stays unread, and holds up no conversation
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: Before it }
  - notify: { account: $bob, subject: { kind: calendar_event }, reason: event_moved }
  - notify: { account: $bob, subject: { kind: file, id: $fresh }, reason: file_shared }
  - as: carol
    post: { conversation: $incident, text: After it }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.foreign-notifications
