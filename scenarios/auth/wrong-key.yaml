title: No route answers a request whose key is nobody's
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
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: alice
        create: { accounts: [$bob, $alice] }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: alice
        read: { conversation: $release }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: alice
        entries: { conversation: $release }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: alice
        post: { conversation: $release, text: Who am I }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: alice
        add: { conversation: $release, accounts: [$dave] }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: bob
        notifications: {}
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: bob
        status: {}
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: bob
        ack: { notification: $seen.id, through: $seen.position }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: alice
        whoami: {}
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: alice
        directory: {}
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: alice
        profile: { account: $bob }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: carol
        leave: { conversation: $release }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: admin
        remove: { conversation: $release, account: $bob }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: admin
        delete: { conversation: $release }
        key: wrong
        expect: refused with 401
        proves: auth.required
