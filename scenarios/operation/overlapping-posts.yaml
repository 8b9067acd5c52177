title: A post that is sent many times at once is posted once
fixture: release-review
http_only: true
steps:
  # A server may turn away an attempt while another is in flight, so each round ends with a calm retry.
  - for: { round: [one, two, three] }
    steps:
      - as: alice
        post: { conversation: $release, text: $round, operation: $round }
        copies: 8
        may_refuse: true
        proves: operation.concurrent
      - as: alice
        post: { conversation: $release, text: $round, operation: $round }
        given: operation.replay
  - as: bob
    entries: { conversation: $release, after: $opening.entry.sequence, limit: 50, pages: all }
    expect: { entries: { any_order: [{ text: one }, { text: two }, { text: three }] } }
    proves: operation.concurrent
