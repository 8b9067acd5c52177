title: No route answers a request without a key
fixture: release-review
http_only: true
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - effect: none
    proves: auth.required
    steps:
      - as: alice
        list: {}
        key: none
        expect: refused with 401
        proves: auth.required
      - as: alice
        create: { accounts: [$bob, $alice] }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: alice
        read: { conversation: $release }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: alice
        entries: { conversation: $release }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: alice
        post: { conversation: $release, text: Who am I }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: alice
        add: { conversation: $release, accounts: [$dave] }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: bob
        notifications: {}
        key: none
        expect: refused with 401
        proves: auth.required
      - as: bob
        status: {}
        key: none
        expect: refused with 401
        proves: auth.required
      - as: bob
        ack: { notification: $seen.id, through: $seen.position }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: alice
        whoami: {}
        key: none
        expect: refused with 401
        proves: auth.required
      - as: alice
        directory: {}
        key: none
        expect: refused with 401
        proves: auth.required
      - as: alice
        profile: { account: $bob }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: carol
        leave: { conversation: $release }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: admin
        remove: { conversation: $release, account: $bob }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: admin
        delete: { conversation: $release }
        key: none
        expect: refused with 401
        proves: auth.required
