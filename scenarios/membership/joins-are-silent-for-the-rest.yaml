title: An add notifies none of those who already take part
fixture: two-departed
steps:
  - as: alice
    add: { conversation: $release, accounts: [$admin] }
    silent: [alice, dave]
    proves: membership.join-silent
  - as: dave
    add: { conversation: $release, accounts: [$bob, $carol] }
    given: readd.not-a-ban
    also:
      - { silent: [alice, dave, admin], proves: membership.join-silent }
