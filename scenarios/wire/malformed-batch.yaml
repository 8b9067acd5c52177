title: A batch acknowledgement with no position, or a malformed one, is refused
fixture: release-review
http_only: true
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - effect: none
    proves: wire.strict-input
    steps:
      - as: bob
        ack_all: { through: $through }
        for: { through: ["1", "np1.${bob}.01", "${seen.position}x"] }
        expect: refused with 400
        proves: wire.strict-input
      - as: bob
        request: { method: POST, path: /v1/notifications/read, body: {} }
        expect: refused with 400
        proves: wire.strict-input
  - as: bob
    ack_all: { through: $seen.position }
    proves: wire.shape
  - as: bob
    request: { method: POST, path: /v1/notifications/read, body: { through: $seen.position, accountId: $bob } }
    expect: refused with 400
    proves: wire.unknown-input
