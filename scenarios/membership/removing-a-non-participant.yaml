title: Removing an agent who left, was removed or never took part changes nothing
fixture: mixed-history
steps:
  - effect: none
    proves: membership.no-op
    steps:
      - as: admin
        remove: { conversation: $release, account: $who }
        for: { who: [$carol, $dave, $admin] }
        may_refuse: warn
        expect: { conversationId: $release, changed: false, entry: null }
        proves: membership.no-op
      - as: admin
        remove: { conversation: $release, account: $fresh }
        may_refuse: true
        expect: { changed: false, entry: null }
        proves: membership.no-op
