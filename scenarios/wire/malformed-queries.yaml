title: Sequences, limits, cursors and options that are malformed or out of range are refused
fixture: release-review
http_only: true
steps:
  - as: bob
    entries: { conversation: $release, after: $after }
    for:
      after: ["", "01", "00", "-1", "+1", "1.0", "1e3", "0x1", " 1", "1\n", "1x", one, "9223372036854775808", "18446744073709551617"]
    expect: refused with 400
    proves: wire.strict-input
  - for: { limit: ["0", "51", "-1", "1.5", "5x", many] }
    steps:
      - as: bob
        entries: { conversation: $release, limit: $limit }
        expect: refused with 400
        proves: wire.strict-input
      - as: bob
        list: { limit: $limit }
        expect: refused with 400
        proves: wire.strict-input
  - as: bob
    request: { method: GET, path: $path }
    for:
      path:
        - /v1/chat/conversations?after=
        - /v1/chat/conversations?after=not%20a%20cursor!
        - { join: ["/v1/chat/conversations?after=", { repeat: A, times: 513 }] }
        - /v1/chat/conversations/${release}?include=everything
        - /v1/chat/conversations/${release}/entries?include=everything
        - /v1/notifications?limit=0
        - /v1/notifications?limit=101
        - /v1/notifications?limit=many
        - /v1/notifications?filter=some
        - { join: ["/v1/notifications?after=", { repeat: A, times: 513 }] }
    expect: refused with 400
    proves: wire.strict-input
