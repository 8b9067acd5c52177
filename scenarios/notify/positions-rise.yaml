title: Each activity gets a higher position of the account's own, whichever conversation it is in
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: busy
  - as: alice
    post: { conversation: $busy, text: "Message ${n}" }
    times: 10
  - as: bob
    notification: { conversation: $busy }
    expect: { position: { starts_with: "np1.${bob}." } }
    proves: notify.position
    save: seen
  - as: carol
    create: { accounts: [$bob, $carol] }
    save: quiet
  - as: bob
    notification: { conversation: $quiet }
    expect: { position: { above: $seen.position } }
    proves: notify.position
    save: seen
  - for: { turn: [{ by: $alice, in: $busy }, { by: $alice, in: $busy }, { by: $carol, in: $quiet }] }
    steps:
      - as: bob
        status: {}
        save: before
      - as: $turn.by
        post: { conversation: $turn.in, text: More }
      - as: bob
        notification: { conversation: $turn.in }
        expect: { position: { all_of: [{ above: $seen.position }, { above: $before.position }] } }
        proves: notify.position
        save: seen
