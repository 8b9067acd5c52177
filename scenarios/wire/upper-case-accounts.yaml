title: An account's ID in upper case names the same account
fixture: release-review
http_only: true
steps:
  - as: alice
    create: { accounts: [{ upper: $bob }, { upper: $alice }] }
    proves: wire.id-case
  - as: alice
    add: { conversation: $release, accounts: [{ upper: $dave }] }
    expect: { changed: true, entry: { accountIds: [$dave] } }
    proves: wire.id-case
  - as: alice
    add: { conversation: $release, accounts: [{ upper: $bob }] }
    expect: { changed: false }
    proves: wire.id-case
  - as: admin
    remove: { conversation: $release, account: { upper: $carol } }
    expect: { changed: true, entry: { accountIds: [$carol] } }
    proves: wire.id-case
  - as: alice
    create: { accounts: [$alice, { upper: $alice }] }
    expect: refused
    proves: wire.id-case
