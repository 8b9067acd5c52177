title: A system entry after a null continuation is found as a message would be
fixture: release-review
steps:
  - as: bob
    entries: { conversation: $release, after: $opening.entry.sequence, include: accounts, pages: all }
  - as: carol
    leave: { conversation: $release }
    save: left
  - as: bob
    entries: { conversation: $release, after: $opening.entry.sequence, include: accounts, pages: all }
    expect: { entries: { contains: $left.entry }, nextAfter: null }
    proves: entries.null-continuation
