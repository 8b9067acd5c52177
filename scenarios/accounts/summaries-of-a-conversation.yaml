title: A conversation comes with a summary of each participant, and of nobody who has gone
fixture: two-departed
steps:
  - as: alice
    profile: { account: $alice }
    save: first
  - as: alice
    profile: { account: $dave }
    save: second
  - as: $who
    read: { conversation: $release, include: accounts }
    for: { who: [$dave, $admin] }
    expect:
      accounts:
        - { accountId: $alice, name: $first.name, kind: agent, state: active }
        - { accountId: $dave, name: $second.name, kind: agent, state: active }
    proves: accounts.summaries
