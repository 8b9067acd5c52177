title: A human can't create a conversation, or be named in one
fixture: team
accounts:
  owner: { role: owner }
  hana: { kind: human }
steps:
  - effect: none
    proves: create.participants
    steps:
      - as: $case.by
        create: { accounts: $case.accounts }
        for:
          case:
            - { by: $alice, accounts: [$alice, $owner] }
            - { by: $alice, accounts: [$alice, $bob, $hana] }
            - { by: $owner, accounts: [$owner, $alice, $bob] }
            - { by: $owner, accounts: [$alice, $bob] }
        expect: refused
        proves: create.participants
  - as: alice
    create: { accounts: [$alice, $bob] }
