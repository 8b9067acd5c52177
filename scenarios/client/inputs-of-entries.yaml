title: Entries are asked for with each of their options
judges: client
fixture: mixed-history
steps:
  - { as: bob, entries: { conversation: $release }, proves: client.result }
  - { as: bob, entries: { conversation: $release, after: 0, limit: 5, pages: all }, proves: client.request }
  - { as: bob, entries: { conversation: $release, after: 9, limit: 50 }, proves: client.request }
  - { as: bob, entries: { conversation: $release, after: $history.-1.sequence }, proves: client.result }
  - as: bob
    entries: { conversation: $release, limit: $limit }
    for: { limit: [0, 51] }
    expect: refused
    proves: client.request
