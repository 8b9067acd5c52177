title: Refusals from every layer of the server have the error body
fixture: release-review
http_only: true
steps:
  # Whether each is refused is judged elsewhere. The standing check on refusals reads their bodies.
  - as: alice
    request: { method: GET, path: $path }
    for: { path: [/v1/chat/conversations, /v1/notifications, /v1/accounts, /v1/access/account] }
    key: none
    may_refuse: true
    proves: errors.envelope
  - as: alice
    list: {}
    key: wrong
    may_refuse: true
    proves: errors.envelope
  - as: alice
    request: { method: GET, path: $path }
    for:
      path:
        - /v1/chat/conversations/${fresh}
        - /v1/chat/conversations/not-an-id/entries
        - /v1/chat/conversations?limit=0
        - /v1/notifications/status?accountId=${bob}
        - /v1/accounts/${fresh}
    may_refuse: true
    proves: errors.envelope
  - as: alice
    request: { method: POST, path: "/v1/chat/conversations/${release}/messages", raw: $raw }
    for: { raw: ["{", "{}"] }
    may_refuse: true
    proves: errors.envelope
  - as: alice
    post: { conversation: $release, text: $text, operation: reused }
    for: { text: [First, Other] }
    may_refuse: true
    proves: errors.envelope
  - as: bob
    remove: { conversation: $release, account: $carol }
    may_refuse: true
    proves: errors.envelope
