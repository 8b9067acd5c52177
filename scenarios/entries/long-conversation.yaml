title: A conversation of more than a hundred entries is read to its end
fixture: release-review
http_only: true
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 110
    save: bulk
  - as: bob
    entries: { conversation: $release, pages: all }
    expect: { entries: { any_order: [{ kind: created }, $opening.entry, ...$bulk.*.entry] }, nextAfter: null }
    proves: entries.complete
  - as: bob
    entries: { conversation: $release, limit: 50, pages: all }
    expect: { entries: { any_order: [{ kind: created }, $opening.entry, ...$bulk.*.entry] }, nextAfter: null }
    proves: entries.complete
