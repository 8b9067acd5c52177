title: The same read shows an author's message before and after it departs
fixture: release-review
steps:
  - as: $who
    post: { conversation: $release, text: My part is done. }
    for: { who: [$bob, $carol] }
    save: theirs
  - as: alice
    entries: { conversation: $release, pages: all }
    expect: { entries: { includes: $theirs.*.entry } }
    given: entries.complete
  - as: bob
    leave: { conversation: $release }
  - as: admin
    remove: { conversation: $release, account: $carol }
  - as: alice
    entries: { conversation: $release, pages: all }
    save: later
  # The claim stands apart from the read: the departures are the cause here, whatever else loses entries.
  - value: $later.entries
    expect: { includes: $theirs.*.entry }
    proves: departed.attribution
