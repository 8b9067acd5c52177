title: The one who remains when the others have left can post and add
fixture: release-review
steps:
  - as: $who
    leave: { conversation: $release }
    for: { who: [$alice, $carol] }
  - as: bob
    post: { conversation: $release, text: Anyone there? }
    expect: { state: posted }
    proves: alone.still-active
  - as: bob
    add: { conversation: $release, accounts: [$dave] }
    expect: { changed: true }
    proves: alone.still-active
  - as: dave
    post: { conversation: $release, text: I am. }
    proves: alone.still-active
