title: Accounts without a name have summaries whose name is null
fixture: release-review
accounts:
  alice: { name: null }
  bob: { name: null }
steps:
  - as: carol
    read: { conversation: $release, include: accounts }
    expect: { accounts: { includes: [{ accountId: $alice, name: null }, { accountId: $bob, name: null }] } }
    proves: accounts.null-name
  - as: carol
    entries: { conversation: $release, include: accounts, pages: all }
    expect: { accounts: { includes: [{ accountId: $alice, name: null }, { accountId: $bob, name: null }] } }
    proves: accounts.null-name
  - as: carol
    profile: { account: $bob }
    expect: { name: null }
    proves: accounts.directory
  - as: carol
    directory: {}
    expect: { participants: { contains: { id: $bob, name: null } } }
    proves: accounts.directory
