title: Each page has the summaries of its own entries, and not those of its neighbours
fixture: mixed-history
http_only: true
steps:
  # The standing check compares each page's summaries with the accounts that the page names.
  - as: $case.who
    entries: { conversation: $release, limit: $case.limit, include: accounts, pages: all }
    for: { case: [{ who: $bob, limit: 1 }, { who: $admin, limit: 2 }, { who: $alice, limit: 4 }] }
    expect: { accounts: { includes: [{ accountId: $admin }, { accountId: $dave }] } }
    proves: accounts.summaries
