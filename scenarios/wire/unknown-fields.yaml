title: A body field that a route does not take is refused
fixture: release-review
http_only: true
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - effect: none
    proves: wire.unknown-input
    steps:
      - as: bob
        request: { method: POST, path: "/v1/notifications/${seen.id}/read", body: { through: $seen.position, all: false } }
        expect: refused with 400
        proves: wire.unknown-input
      - as: $case.by
        request: { method: POST, path: "/v1/chat/conversations${case.route}", body: $case.body }
        for:
          case:
            - { by: $alice, route: "", body: { operationId: $fresh, accountIds: [$alice, $bob], title: Hello } }
            - { by: $alice, route: "/${release}/messages", body: { operationId: $fresh, text: Hello, format: plain } }
            - by: $alice
              route: /${release}/messages
              body: { operationId: $fresh, text: Hello, references: [{ kind: file, fileId: $fresh, name: notes }] }
            - { by: $alice, route: "/${release}/participants", body: { operationId: $fresh, accountIds: [$dave], silent: true } }
            - { by: $carol, route: "/${release}/leave", body: { operationId: $fresh, accountId: $carol } }
            - { by: $admin, route: "/${release}/remove", body: { operationId: $fresh, accountId: $bob, ban: true } }
        expect: refused with 400
        proves: wire.unknown-input
