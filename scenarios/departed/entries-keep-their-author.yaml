title: What a departed agent wrote and did stays, under its ID
fixture: two-departed
steps:
  - as: alice
    add: { conversation: $release, accounts: [$admin] }
    save: joined
  - as: alice
    leave: { conversation: $release }
  - value:
      - { kind: created, actorId: $alice }
      - { entryId: $from_bob.entry.entryId, actorId: $bob, text: My part is done. }
      - { entryId: $from_carol.entry.entryId, actorId: $carol, text: Mine is not. }
      - { entryId: $joined.entry.entryId, actorId: $alice }
    save: theirs
  - as: dave
    entries: { conversation: $release, pages: all }
    expect: { entries: { includes: $theirs } }
    proves: departed.attribution
  - as: admin
    entries: { conversation: $release, include: accounts, pages: all }
    expect: { entries: { includes: $theirs } }
    proves: departed.attribution
