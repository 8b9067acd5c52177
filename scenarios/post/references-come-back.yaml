title: References of both kinds come back as sent, up to ten of them
fixture: release-review
steps:
  - value: { kind: mail_message, mailboxId: $fresh, messageId: $fresh }
    save: mail
  - value: { kind: file, fileId: $fresh }
    times: 8
    save: files
  - value: [...$files.0..4, $mail, ...$files.4.., { kind: mail_message, mailboxId: $mail.mailboxId, messageId: $fresh }]
    save: ten
  # A server may insist that what is referred to exists.
  - as: alice
    post: { conversation: $release, text: $case.text, references: $case.references }
    for: { case: [{ text: One, references: [$mail] }, { text: Ten, references: $ten }] }
    may_refuse: true
    expect: { entry: { references: $case.references } }
    proves: post.references
  - as: alice
    post: { conversation: $release, text: None, references: [] }
    expect: { entry: { references: [] } }
    proves: post.references
  - as: bob
    entries: { conversation: $release, after: $opening.entry.sequence, pages: all }
    expect:
      entries:
        each:
          one_of:
            - { text: One, references: [$mail] }
            - { text: Ten, references: $ten }
            - { text: None, references: [] }
    proves: post.references
