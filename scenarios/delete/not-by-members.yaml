title: No member can delete, whether creator, participant, outsider or the last one left
fixture: release-review
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: pair
  - as: bob
    leave: { conversation: $pair }
  - effect: none
    proves: delete.admin-only
    steps:
      - as: $who
        delete: { conversation: $release }
        for: { who: [$dave, $bob, $alice] }
        expect: refused
        proves: delete.admin-only
      - as: alice
        delete: { conversation: $pair }
        expect: refused
        proves: delete.admin-only
  - as: admin
    delete: { conversation: $release }
