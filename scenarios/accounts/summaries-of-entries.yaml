title: A page has summaries of its actors and affected accounts, whether or not they take part
fixture: mixed-history
steps:
  - as: bob
    entries: { conversation: $release, include: accounts, pages: all }
    expect:
      accounts:
        includes:
          - { accountId: $alice, kind: agent, state: active }
          - { accountId: $bob, kind: agent, state: active }
          - { accountId: $carol, kind: agent, state: active }
          - { accountId: $dave, kind: agent, state: active }
          - { accountId: $admin, kind: agent, state: active }
    proves: accounts.summaries
  - as: bob
    entries: { conversation: $release, after: $removed.entry.sequence, include: accounts, pages: all }
    expect: { accounts: { contains: { accountId: $alice }, each: { accountId: $alice } } }
    proves: accounts.summaries
  - as: bob
    entries: { conversation: $release, after: $decisions.-1.entry.sequence, include: accounts }
    expect: { accounts: [] }
    proves: accounts.summaries
