title: Summaries are part of a result, also of an account without a name
judges: client
fixture: mixed-history
accounts:
  bob: { name: null }
  carol: { name: "Zoë \"the\" \\ reviewer 🦀" }
steps:
  - { as: admin, remove_account: { account: $dave } }
  - as: alice
    read: { conversation: $release, include: accounts }
    proves: client.result
    also: [{ proves: client.request }]
  - { as: alice, entries: { conversation: $release, include: accounts, limit: 8, pages: all }, proves: client.result }
  - as: alice
    entries: { conversation: $release, include: accounts, after: $history.-1.sequence }
    proves: client.result
  - { as: alice, directory: {}, proves: client.result }
  - { as: alice, profile: { account: $bob }, proves: client.result }
