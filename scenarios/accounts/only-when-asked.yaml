title: Summaries come only when asked for, and change nothing else
fixture: mixed-history
steps:
  - as: bob
    read: { conversation: $release }
    save: conversation
  - as: bob
    entries: { conversation: $release, after: "1", limit: 6, pages: all }
    save: plain
  - as: bob
    read: { conversation: $release, include: accounts }
    expect: $conversation
    proves: accounts.opt-in
  - as: bob
    entries: { conversation: $release, after: "1", limit: 6, include: accounts, pages: all }
    expect: { entries: $plain.entries, latestSequence: $plain.latestSequence }
    proves: accounts.opt-in
  - for: { who: [$bob, $admin] }
    steps:
      - as: $who
        read: { conversation: $release }
        expect: { accounts: { absent: true } }
        proves: accounts.opt-in
      - as: $who
        entries: { conversation: $release, after: "1", limit: 6 }
        expect: { accounts: { absent: true } }
        proves: accounts.opt-in
  - as: bob
    list: { limit: 50, pages: all }
    expect: { accounts: { absent: true } }
    proves: accounts.opt-in
  - as: bob
    entries: { conversation: $release, after: $plain.entries.-1.sequence }
    expect: { accounts: { absent: true } }
    proves: accounts.opt-in
