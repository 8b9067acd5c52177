title: A batch acknowledgement needs a key
fixture: release-review
http_only: true
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - effect: none
    proves: auth.required
    steps:
      - as: bob
        ack_all: { through: $seen.position }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: bob
        ack_all: { through: $seen.position }
        key: wrong
        expect: refused with 401
        proves: auth.required
