title: Entries ascend as numbers, with system entries in their places
fixture: mixed-history
steps:
  - as: bob
    entries: { conversation: $release, pages: all }
    expect: { entries: [{ kind: created }, ...$history] }
    proves: entries.ascending
  - as: admin
    entries: { conversation: $release, limit: 50, include: accounts, pages: all }
    expect: { entries: [{ kind: created }, ...$history] }
    proves: entries.ascending
