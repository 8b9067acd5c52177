title: A message's references are sent, and come back
judges: client
fixture: release-review
steps:
  - as: bob
    post:
      conversation: $release
      text: See these
      references:
        - { kind: mail_message, mailboxId: $fresh, messageId: $fresh }
        - { kind: file, fileId: $fresh }
        - { kind: file, fileId: $fresh }
    proves: client.request
  - { as: alice, entries: { conversation: $release }, proves: client.result }
