title: An admin lists, reads and deletes a conversation that has nobody left
fixture: two-emptied
steps:
  - as: admin
    list: { limit: 50, pages: all }
    expect: { conversations: { includes: [{ conversationId: $deserted }, { conversationId: $cleared }] } }
    proves: empty.admin-reads
  - as: admin
    entries: { conversation: $deserted, include: accounts, pages: all }
    expect: { entries: { contains: { entryId: $last_words.entry.entryId }, count: 4 } }
    proves: empty.admin-reads
  - as: admin
    entries: { conversation: $cleared, pages: all }
    expect: { entries: { count: 5 } }
    proves: empty.admin-reads
  - as: admin
    read: { conversation: $deserted, include: accounts }
    expect: { topic: Deserted }
    proves: empty.admin-reads
  - as: admin
    read: { conversation: $cleared }
    expect: { topic: Cleared }
    proves: empty.admin-reads
    also:
      - { expect: { participants: [] }, proves: membership.roster }
  - as: admin
    delete: { conversation: $conversation }
    for: { conversation: [$deserted, $cleared] }
    expect: { state: deleted, conversationId: $conversation }
    proves: empty.admin-reads
