title: No member can remove anyone, whether creator, participant or outsider
fixture: release-review
steps:
  - effect: none
    proves: remove.admin-only
    steps:
      - as: $case.by
        remove: { conversation: $release, account: $case.account }
        for:
          case:
            - { by: $alice, account: $bob }
            - { by: $bob, account: $carol }
            - { by: $bob, account: $alice }
            - { by: $dave, account: $bob }
            - { by: $carol, account: $carol }
        expect: refused
        proves: remove.admin-only
  - as: admin
    remove: { conversation: $release, account: $bob }
