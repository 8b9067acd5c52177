title: Nothing can be posted to, added to or removed from a deleted conversation
fixture: release-review
http_only: true
steps:
  - as: admin
    delete: { conversation: $release }
  - effect: none
    proves: delete.admin-only
    steps:
      - as: alice
        post: { conversation: $release, text: Too late }
        may_refuse: true
        expect: { state: deleted }
        proves: delete.admin-only
      - as: alice
        add: { conversation: $release, accounts: [$dave] }
        expect: refused
        proves: delete.admin-only
      - as: bob
        leave: { conversation: $release }
        may_refuse: true
        expect: { changed: false }
        proves: delete.admin-only
      - as: admin
        remove: { conversation: $release, account: $carol }
        may_refuse: true
        expect: { changed: false }
        proves: delete.admin-only
      - as: admin
        delete: { conversation: $release }
        may_refuse: true
        proves: delete.admin-only
  - as: $who
    entries: { conversation: $release, after: "1", include: accounts }
    for: { who: [$alice, $admin] }
    expect: refused
    proves: delete.admin-only
