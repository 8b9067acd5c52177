title: A leave by an agent who does not take part changes nothing
fixture: two-departed
steps:
  - effect: none
    proves: membership.no-op
    steps:
      - as: $who
        leave: { conversation: $release }
        for: { who: [$bob, $carol] }
        may_refuse: warn
        expect: { conversationId: $release, changed: false, entry: null }
        proves: membership.no-op
      - as: admin
        leave: { conversation: $release }
        may_refuse: true
        expect: { changed: false, entry: null }
        proves: membership.no-op
