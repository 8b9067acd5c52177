title: Entries that are written at the same moment get a sequence each
fixture: release-review
steps:
  - together:
      - as: alice
        post: { conversation: $release, text: "Alice ${n}" }
        copies: 6
      - as: bob
        post: { conversation: $release, text: "Bob ${n}" }
        copies: 6
      - as: alice
        add: { conversation: $release, accounts: [$dave] }
      - as: carol
        leave: { conversation: $release }
  # The standing check on this page compares each sequence with the one before it.
  - as: bob
    entries: { conversation: $release, limit: 50, pages: all }
    proves: entries.ascending
