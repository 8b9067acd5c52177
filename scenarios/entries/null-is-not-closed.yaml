title: After a null continuation, a read from the last entry finds what has come since
fixture: release-review
steps:
  - as: bob
    entries: { conversation: $release, pages: all }
    expect: { entries: { contains: $opening.entry }, nextAfter: null }
    proves: entries.null-continuation
  - value: $opening
    save: last
  - times: 2
    steps:
      - as: bob
        entries: { conversation: $release, after: $last.entry.sequence, pages: all }
        expect: { nextAfter: null }
        proves: entries.null-continuation
      - as: alice
        post: { conversation: $release, text: "Afterthought ${n}" }
        given: entries.null-continuation
        save: newer
      - as: bob
        entries: { conversation: $release, after: $last.entry.sequence, pages: all }
        expect: { entries: { contains: $newer.entry }, nextAfter: null }
        proves: entries.null-continuation
      - value: $newer
        save: last
