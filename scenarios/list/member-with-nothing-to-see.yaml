title: A member who takes part in nothing gets an empty list
fixture: release-review
accounts:
  erin: {}
steps:
  - as: erin
    list: { pages: all }
    expect: { conversations: [], nextCursor: null }
    proves: list.member-sees-own
