title: The owner reads and deletes a conversation that has nobody left, but can't add to it
fixture: two-emptied
accounts:
  owner: { role: owner }
steps:
  - as: owner
    entries: { conversation: $deserted, pages: all }
    expect: { entries: { contains: { entryId: $last_words.entry.entryId } } }
    proves: empty.admin-reads
  - as: owner
    add: { conversation: $deserted, accounts: [$alice] }
    expect: refused
    proves: empty.no-revival
  - as: owner
    delete: { conversation: $deserted }
    proves: empty.admin-reads
