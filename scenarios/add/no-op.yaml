title: Adding agents who already take part changes nothing and notifies nobody
fixture: release-review
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
  - as: alice
    add: { conversation: $release, accounts: [$bob] }
    expect: { conversationId: $release, changed: false, entry: null }
    effect: none
    proves: add.no-op
  - effect: none
    proves: add.no-op
    steps:
      - as: carol
        add: { conversation: $release, accounts: $accounts }
        for: { accounts: [[$carol], [$alice], [$bob, $alice], [$alice, $bob, $carol]] }
        expect: { conversationId: $release, changed: false, entry: null }
        proves: add.no-op
