title: A page of conversations has summaries of its participants and of its latest entries' accounts
fixture: two-departed
steps:
  - as: alice
    list: { include: accounts, limit: 50, pages: all }
    expect: { accounts: { includes: [{ accountId: $alice }, { accountId: $dave }] } }
    proves: accounts.summaries
  - as: alice
    create: { accounts: [$alice, $bob, $admin] }
    save: quiet
  - as: bob
    leave: { conversation: $quiet }
  - as: alice
    list: { include: "accounts,latest_entry", order: activity, limit: 1, pages: all }
    expect: { accounts: { includes: [{ accountId: $carol }, { accountId: $bob }] } }
    proves: accounts.summaries
  - as: alice
    list: { include: latest_entry, limit: 50, pages: all }
    expect: { accounts: { absent: true } }
    proves: accounts.opt-in
