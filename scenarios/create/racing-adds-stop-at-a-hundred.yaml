title: Adds that race for the last place leave a hundred participants
fixture: team
accounts:
  crowd: { count: 97 }
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice, ...$crowd] }
    save: hall
  - times: 5
    steps:
      - together:
          - { as: alice, add: { conversation: $hall, accounts: [$carol] }, may_refuse: true }
          - { as: bob, add: { conversation: $hall, accounts: [$dave] }, may_refuse: true }
          - { as: alice, add: { conversation: $hall, accounts: [$admin] }, may_refuse: true }
      - as: bob
        read: { conversation: $hall }
        expect: { participants: { count: { at_most: 100 } } }
        proves: create.participants
      - as: admin
        remove: { conversation: $hall, account: $newcomer }
        for: { newcomer: [$carol, $dave, $admin] }
        may_refuse: true
