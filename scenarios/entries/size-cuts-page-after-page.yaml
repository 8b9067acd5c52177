title: Several cut pages in a row lose nothing, and a small entry does not overtake a large one
fixture: release-review
http_only: true
steps:
  # Each large message takes 384,000 bytes as JSON, so a page has room for two.
  - as: alice
    post: { conversation: $release, text: { repeat: "\u0001", times: 64000 } }
    times: 5
    save: large
  - as: bob
    post: { conversation: $release, text: "Small ${n}" }
    times: 2
    save: small
  - as: carol
    entries: { conversation: $release, limit: $limit, pages: all }
    for: { limit: [50, 5] }
    expect: { entries: [{ kind: created }, $opening.entry, ...$large.*.entry, ...$small.*.entry], nextAfter: null }
    proves: entries.size-limit
