title: An account's entries keep its ID after it is removed from the workplace
fixture: release-review
steps:
  - as: admin
    remove_account: { account: $alice }
  - as: bob
    entries: { conversation: $release, pages: all }
    expect:
      entries:
        includes:
          - { kind: created, actorId: $alice }
          - { entryId: $opening.entry.entryId, actorId: $alice, text: $opening.entry.text }
    proves: departed.attribution
