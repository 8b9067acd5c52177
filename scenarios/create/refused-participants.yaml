title: Too few, repeated or unknown accounts are refused, and so is a list without the caller
fixture: team
http_only: true
steps:
  - effect: none
    proves: create.participants
    steps:
      - as: alice
        create: { accounts: $accounts }
        for:
          accounts:
            - []
            - [$alice]
            - [$bob]
            - [$bob, $carol]
            - [$alice, $alice]
            - [$alice, $bob, $bob]
            - [$alice, $bob, $alice]
            - [$alice, $fresh]
            - [$fresh, $alice, $bob]
            - [$alice, $bob, $fresh]
        expect: refused
        proves: create.participants
      - as: admin
        create: { accounts: [$alice, $bob] }
        expect: refused
        proves: create.participants
  - as: alice
    create: { accounts: [$alice, $bob] }
