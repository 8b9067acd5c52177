title: When several adds of one agent race, all but the first are no-ops
fixture: release-review
steps:
  - together:
      - as: alice
        add: { conversation: $release, accounts: [$dave] }
        copies: 3
      - as: bob
        add: { conversation: $release, accounts: [$dave] }
        copies: 3
  - as: alice
    entries: { conversation: $release, pages: all }
    expect: { entries: { any_order: [{ kind: created }, { kind: message }, { kind: joined }] } }
    proves: add.no-op
