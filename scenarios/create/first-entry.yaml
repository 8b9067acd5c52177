title: Each conversation starts with a created entry that names its creator and the others
fixture: team
steps:
  - for:
      case:
        - { by: $alice, accounts: [$alice, $bob], others: [$bob] }
        - { by: $bob, accounts: [$dave, $bob, $carol], others: [$dave, $carol] }
        - { by: $admin, accounts: [$alice, $bob, $carol, $dave, $admin], others: [$alice, $bob, $carol, $dave] }
    steps:
      - as: $case.by
        create: { accounts: $case.accounts }
        expect: { state: created, sequence: "1" }
        proves: create.first-entry
        save: made
      - as: $case.others.0
        entries: { conversation: $made, pages: all }
        expect:
          entries:
            - kind: created
              conversationId: $made
              sequence: "1"
              actorId: $case.by
              accountIds: { one_of: [{ any_order: $case.others }, { any_order: $case.accounts }] }
        proves: create.first-entry
