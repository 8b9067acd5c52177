title: The history that is restored starts at the first entry, not at the agent's first join
fixture: mixed-history
steps:
  - as: bob
    add: { conversation: $release, accounts: [$dave] }
    expect: { changed: true }
    given: readd.not-a-ban
  - as: dave
    entries: { conversation: $release, pages: all }
    expect: { entries: { includes: [{ kind: created }, ...$history] } }
    proves: readd.history
