title: An acknowledgement through something that is no position is refused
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
        ack: { notification: $seen.id, through: $through }
        for:
          through:
            - ""
            - "1"
            - 1
            - np1.${bob}.
            - np1.${bob}.01
            - np1.${bob}.-1
            - np2.${bob}.1
            - np1.${bob}.9223372036854775808
            - ${seen.position}.0
        expect: refused with 400
        proves: wire.strict-input
      - as: bob
        request: { method: POST, path: "/v1/notifications/${seen.id}/read", body: {} }
        expect: refused with 400
        proves: wire.strict-input
      - as: bob
        ack: { notification: not-an-id, through: $seen.position }
        expect: refused
        proves: wire.strict-input
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
