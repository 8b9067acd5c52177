title: A leave by a member who never took part changes nothing
fixture: release-review
steps:
  - as: dave
    leave: { conversation: $release }
    may_refuse: true
    expect: { changed: false, entry: null }
    effect: none
    proves: membership.no-op
