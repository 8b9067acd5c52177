title: A repeat of an old acknowledgement does not cover what came since
fixture: release-review
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
  # Enough messages for the position to gain a digit, so that a comparison as text goes wrong.
  - as: alice
    post: { conversation: $release, text: "Since then ${n}" }
    times: 9
  - as: bob
    notification: { conversation: $release }
    expect: { read: false }
    given: notify.grouped
  # The notification may have a new ID by now, so that the old one is unknown.
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
    may_refuse: true
    keeps: [bob]
    proves: ack.keeps-newer
  # Positions may rise in any steps, so each of a run of them is tried.
  - times: 8
    steps:
      - as: alice
        post: { conversation: $release, text: And more }
        times: 2
      - as: bob
        ack: { notification: $seen.id, through: $seen.position }
        may_refuse: true
      - as: bob
        notification: { conversation: $release }
        expect: { read: false }
        proves: ack.keeps-newer
