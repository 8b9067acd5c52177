title: Adds and messages by several authors share one notification, with the latest reason
fixture: three-unread
steps:
  - as: $who
    post: { conversation: $third, text: More }
    for: { who: [$alice, $carol, $alice] }
  - as: bob
    notifications: { filter: all, pages: all }
    expect:
      notifications:
        - { subject: { kind: conversation, id: $first }, reason: chat_added }
        - { subject: { kind: conversation, id: $second }, reason: chat_message }
        - { subject: { kind: conversation, id: $third }, reason: chat_message }
    eventually: true
    proves: notify.grouped
