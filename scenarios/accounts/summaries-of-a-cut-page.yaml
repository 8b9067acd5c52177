title: A page that is cut for size has no summary of an author whose entries were cut off
fixture: release-review
http_only: true
steps:
  # Each message takes 384,000 bytes as JSON, so the third is on a page of its own.
  - as: $who
    post: { conversation: $release, text: { repeat: "\u0001", times: 64000 } }
    for: { who: [$alice, $alice, $bob] }
  - as: carol
    entries: { conversation: $release, after: $opening.entry.sequence, include: accounts }
    expect:
      one_of:
        - { accounts: { lacks: { accountId: $bob } } }
        - { entries: { contains: { actorId: $bob } } }
    proves: accounts.summaries
