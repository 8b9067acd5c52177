title: A member outside a conversation can't read it or post to it, with any option
fixture: release-review
steps:
  # Taking part in some other conversation grants nothing here.
  - as: alice
    create: { accounts: [$dave, $alice] }
  - as: bob
    read: { conversation: $release, include: accounts }
  - as: bob
    entries: { conversation: $release }
  - effect: none
    proves: post.participants-only
    steps:
      - as: dave
        post: { conversation: $release, text: Let me in }
        expect: refused
        proves: post.participants-only
      - as: dave
        read: { conversation: $release }
        expect: refused
        proves: post.participants-only
      - as: dave
        read: { conversation: $release, include: accounts }
        expect: refused
        proves: post.participants-only
      - as: dave
        entries: { conversation: $release }
        expect: refused
        proves: post.participants-only
      - as: dave
        entries: { conversation: $release, after: "1", limit: 1, include: accounts }
        expect: refused
        proves: post.participants-only
      - as: dave
        entries: { conversation: $release, after: $opening.entry.sequence }
        expect: refused
        proves: post.participants-only
