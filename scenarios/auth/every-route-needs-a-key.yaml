title: No route answers without a key, or with a wrong one
fixture: release-review
http_only: true
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - effect: none
    proves: auth.required
    steps:
      - for: { key: [none, wrong] }
        steps:
          - as: alice
            list: {}
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: alice
            create: { accounts: [$bob, $alice] }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: alice
            read: { conversation: $release }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: alice
            entries: { conversation: $release }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: alice
            post: { conversation: $release, text: Who am I }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: alice
            add: { conversation: $release, accounts: [$dave] }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: bob
            notifications: {}
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: bob
            status: {}
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: bob
            ack: { notification: $seen.id, through: $seen.position }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: alice
            whoami: {}
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: alice
            directory: {}
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: alice
            profile: { account: $bob }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: carol
            leave: { conversation: $release }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: admin
            remove: { conversation: $release, account: $bob }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: admin
            delete: { conversation: $release }
            key: $key
            expect: refused with 401
            proves: auth.required
