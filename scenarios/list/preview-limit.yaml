title: A preview is the start of the message, in whole characters and at most 280 bytes
fixture: release-review
http_only: true
steps:
  - for:
      case:
        - { text: { repeat: a, times: 280 }, start: aaaa, long: false }
        - { text: { repeat: b, times: 281 }, start: bbbb, long: true }
        - { text: { repeat: é, times: 140 }, start: éééé, long: false }
        - { text: { repeat: €, times: 94 }, start: €€€€, long: true }
        - { text: { join: [a, { repeat: 😀, times: 70 }] }, start: a😀😀😀, long: true }
        - { text: { join: [First, { repeat: x, times: 300 }] }, start: First, long: true }
    steps:
      - as: alice
        post: { conversation: $release, text: $case.text }
      - as: bob
        list: { include: latest_entry, limit: 50, pages: all }
        expect:
          conversations:
            - latestEntry:
                # The standing check holds it to 280 bytes. A server may cut it sooner.
                one_of:
                  - { preview: $case.text, truncated: $case.long }
                  - preview: { starts_with: $case.start, not: { one_of: [$case.text, { ends_with: "\uFFFD" }] } }
                    truncated: true
        proves: list.activity
  - as: alice
    post:
      conversation: $release
      text: With references
      references: [{ kind: file, fileId: $fresh }, { kind: file, fileId: $fresh }]
    may_refuse: true
  - as: bob
    list: { include: latest_entry, limit: 50, pages: all }
    expect:
      conversations:
        - latestEntry: { one_of: [{ preview: With references, referenceCount: 2 }, { truncated: true }] }
    proves: list.activity
