title: Being human gives a member no authority
fixture: release-review
accounts:
  hana: { kind: human }
steps:
  - as: hana
    list: { pages: all }
    may_refuse: true
    expect: { conversations: [] }
    proves: list.member-sees-own
  - as: hana
    entries: { conversation: $release }
    expect: refused
    proves: post.participants-only
  - as: hana
    notifications: { account: $bob }
    expect: refused
    proves: notify.private
