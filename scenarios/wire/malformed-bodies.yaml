title: A body that is no JSON object, lacks a field or has one of the wrong type is refused
fixture: release-review
http_only: true
steps:
  - value: { kind: file, fileId: $fresh }
    times: 11
    save: files
  - effect: none
    proves: wire.strict-input
    steps:
      - as: alice
        request: { method: POST, path: "/v1/chat/conversations/${release}/messages", raw: $raw }
        for: { raw: ["", "null", "[]", '"Hello"', '{"operationId":"${fresh}","text":"Hello"', '{"operationId":"${fresh}","text":"Hello"}}'] }
        expect: refused with 400
        proves: wire.strict-input
      - as: alice
        request: { method: POST, path: "/v1/chat/conversations/${release}/messages", body: $body }
        for:
          body:
            - { text: Hello }
            - { operationId: $fresh }
            - { operationId: $fresh, text: null }
            - { operationId: $fresh, text: 7 }
            - { operationId: $fresh, text: [Hello] }
            - { operationId: $fresh, text: Hello, references: $files.0 }
            - { operationId: $fresh, text: Hello, references: $files }
            - { operationId: $fresh, text: Hello, references: [$files.0, $files.0] }
            - { operationId: $fresh, text: Hello, references: [{ kind: link, fileId: $fresh }] }
            - { operationId: $fresh, text: Hello, references: [{ kind: file, fileId: not-an-id }] }
            - { operationId: $fresh, text: Hello, references: [{ kind: mail_message, messageId: $fresh }] }
        expect: refused with 400
        proves: wire.strict-input
      - as: alice
        request: { method: POST, path: /v1/chat/conversations, body: $body }
        for:
          body:
            - { accountIds: [$alice, $bob] }
            - { operationId: $fresh }
            - { operationId: $fresh, accountIds: "${alice},${bob}" }
            - { operationId: $fresh, accountIds: [$alice, $bob], topic: 7 }
        expect: refused with 400
        proves: wire.strict-input
      - as: alice
        request: { method: POST, path: "/v1/chat/conversations/${release}/participants", body: $body }
        for:
          body:
            - { accountIds: [$dave] }
            - { operationId: $fresh }
            - { operationId: $fresh, accountIds: $dave }
            - { operationId: $fresh, accountIds: [] }
            - { operationId: $fresh, accountIds: [null] }
            - { operationId: $fresh, accountIds: [$dave, $dave] }
        expect: refused with 400
        proves: wire.strict-input
      - as: admin
        request: { method: POST, path: "/v1/chat/conversations/${release}/remove", body: $body }
        for: { body: [{ accountId: $bob }, { operationId: $fresh }, { operationId: $fresh, accountId: [$bob] }] }
        expect: refused with 400
        proves: wire.strict-input
      - as: carol
        request: { method: POST, path: "/v1/chat/conversations/${release}/leave", raw: $raw }
        for: { raw: ["", "{}"] }
        expect: refused with 400
        proves: wire.strict-input
