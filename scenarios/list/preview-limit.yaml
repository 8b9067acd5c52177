title: A preview is the start of the message, in whole characters and at most 280 bytes
fixture: release-review
http_only: true
steps:
  - for:
      case:
        - { text: { repeat: a, times: 280 }, start: { repeat: a, times: 280 }, cut: false }
        - { text: { repeat: b, times: 281 }, start: { repeat: b, times: 200 }, cut: true }
        - { text: { repeat: é, times: 140 }, start: { repeat: é, times: 140 }, cut: false }
        - { text: { repeat: €, times: 94 }, start: { repeat: €, times: 66 }, cut: true }
        - { text: { join: [a, { repeat: 😀, times: 70 }] }, start: { join: [a, { repeat: 😀, times: 50 }] }, cut: true }
    steps:
      - as: alice
        post: { conversation: $release, text: $case.text }
      - as: bob
        list: { include: latest_entry, limit: 50, pages: all }
        expect:
          conversations:
            - latestEntry:
                preview: { starts_with: $case.start, not: { ends_with: "\uFFFD" } }
                truncated: $case.cut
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
