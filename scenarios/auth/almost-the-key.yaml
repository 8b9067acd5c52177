title: A key that only begins like an account's is refused
fixture: release-review
http_only: true
steps:
  - as: bob
    whoami: {}
  - effect: none
    proves: auth.required
    steps:
      - { as: bob, whoami: {}, key: almost, expect: refused with 401, proves: auth.required }
      - { as: bob, entries: { conversation: $release }, key: almost, expect: refused with 401, proves: auth.required }
      - { as: bob, notifications: {}, key: almost, expect: refused with 401, proves: auth.required }
      - as: bob
        post: { conversation: $release, text: Nearly me }
        key: almost
        expect: refused with 401
        proves: auth.required
