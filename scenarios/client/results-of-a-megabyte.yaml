title: A page at the size limit is printed whole
judges: client
fixture: release-review
steps:
  - { as: alice, post: { conversation: $release, text: { repeat: "é✓🦀x", times: 6400 } }, times: 17 }
  - { as: bob, entries: { conversation: $release, limit: 50, pages: all }, proves: client.result }
