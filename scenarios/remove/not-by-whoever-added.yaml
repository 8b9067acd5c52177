title: A member can't remove an agent that it added, a latecomer, an admin, or the only other participant
fixture: release-review
http_only: true
steps:
  - as: bob
    add: { conversation: $release, accounts: [$dave] }
  - as: alice
    add: { conversation: $release, accounts: [$admin] }
  - as: alice
    create: { accounts: [$alice, $bob] }
    save: pair
  - effect: none
    proves: remove.admin-only
    steps:
      - as: $who
        remove: { conversation: $release, account: $account }
        for: { who: [$alice, $bob], account: [$dave, $admin] }
        expect: refused
        proves: remove.admin-only
      - as: alice
        remove: { conversation: $pair, account: $bob }
        expect: refused
        proves: remove.admin-only
  - as: admin
    remove: { conversation: $release, account: $dave }
