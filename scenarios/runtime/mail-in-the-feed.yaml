title: Mail in its feed stays unread, and holds up no conversation
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: Before the mail }
  - notify: { account: $bob, subject: { kind: mail_message, mailboxId: $fresh, id: $fresh }, reason: mail_received }
  - as: carol
    post: { conversation: $incident, text: After the mail }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.foreign-notifications
