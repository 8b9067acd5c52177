title: A conversation with nobody left is kept as long as any other
fixture: two-emptied
steps:
  - as: admin
    read: { conversation: $deserted }
    given: empty.admin-reads
  - clock: 45 days
  - as: admin
    entries: { conversation: $deserted, pages: all }
    expect: { entries: { contains: { entryId: $last_words.entry.entryId } } }
    proves: entries.retention
