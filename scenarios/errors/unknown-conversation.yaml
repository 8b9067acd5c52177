title: Every route refuses an unknown conversation with 404 and the error body
fixture: team
steps:
  - effect: none
    given: wire.strict-input
    steps:
      - as: alice
        read: { conversation: $fresh }
        expect: refused with 404
        proves: errors.status
      - as: admin
        entries: { conversation: $fresh }
        expect: refused with 404
        proves: errors.status
      - as: alice
        post: { conversation: $fresh, text: Anyone there }
        expect: refused with 404
        proves: errors.status
      - as: alice
        add: { conversation: $fresh, accounts: [$bob] }
        expect: refused with 404
        proves: errors.status
      - as: alice
        leave: { conversation: $fresh }
        expect: refused with 404
        proves: errors.status
      - as: admin
        remove: { conversation: $fresh, account: $bob }
        expect: refused with 404
        proves: errors.status
      - as: admin
        delete: { conversation: $fresh }
        expect: refused with 404
        proves: errors.status
