title: Mail and unknown notifications are listed with the rest
judges: client
fixture: release-review
steps:
  - notify: { account: $bob, subject: { kind: mail_message, mailboxId: $fresh, id: $fresh }, reason: mail_received }
  - notify: { account: $bob, subject: { kind: mailbox, id: $fresh }, reason: mail_omitted }
  - notify: { account: $bob, subject: { kind: mail_send, mailboxId: $fresh, id: $fresh }, reason: mail_send_failed }
  - { as: bob, notifications: {}, proves: client.result }
  - notify: { account: $bob, subject: { kind: calendar_event, calendarId: $fresh }, reason: event_moved }
  - { as: bob, notifications: {}, proves: client.forward-compatible }
  - notify: { account: $carol, subject: { kind: conversation, id: $fresh }, reason: chat_mentioned }
  - { as: carol, notifications: {}, proves: client.forward-compatible }
