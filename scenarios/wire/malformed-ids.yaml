title: A malformed ID is refused, in a path, a query or a body
fixture: release-review
http_only: true
steps:
  - effect: none
    proves: wire.strict-input
    steps:
      - as: admin
        request: { method: GET, path: $path }
        for:
          path:
            - /v1/chat/conversations/not-an-id
            - /v1/chat/conversations/${release}0
            - /v1/chat/conversations/%7B${release}%7D/entries
            - /v1/accounts/not-an-id
            - /v1/notifications?accountId=not-an-id
            - /v1/notifications/status?accountId=not-an-id
        expect: refused
        proves: wire.strict-input
      - as: alice
        request:
          method: POST
          path: /v1/chat/conversations/${release}/messages
          body: { operationId: $id, text: Hello }
        for:
          id:
            - ""
            - not-an-id
            - "${fresh}0"
            - "${fresh}\n"
            - "urn:uuid:${fresh}"
            - 6b1f0c527a3e4d199c440e5d2b7a81f3
            - 6b1f0c52-7a3e-0d19-9c44-0e5d2b7a81f3
            - 6b1f0c52-7a3e-4d19-1c44-0e5d2b7a81f3
            - 7
            - null
        expect: refused with 400
        proves: wire.strict-input
      - as: $case.by
        request: { method: POST, path: "/v1/chat/conversations${case.route}", body: $case.body }
        for:
          case:
            - { by: $alice, route: "", body: { operationId: not-an-id, accountIds: [$alice, $bob] } }
            - { by: $alice, route: "", body: { operationId: $fresh, accountIds: [$alice, $bob, not-an-id] } }
            - { by: $alice, route: "/${release}/participants", body: { operationId: not-an-id, accountIds: [$dave] } }
            - { by: $alice, route: "/${release}/participants", body: { operationId: $fresh, accountIds: [not-an-id] } }
            - { by: $carol, route: "/${release}/leave", body: { operationId: not-an-id } }
            - { by: $admin, route: "/${release}/remove", body: { operationId: not-an-id, accountId: $bob } }
            - { by: $admin, route: "/${release}/remove", body: { operationId: $fresh, accountId: not-an-id } }
        expect: refused with 400
        proves: wire.strict-input
