title: A retry whose operation ID is in upper case is still a retry
fixture: release-review
http_only: true
steps:
  - value: $fresh
    save: id
  - as: alice
    request: { method: POST, path: "/v1/chat/conversations/${release}/messages", body: { operationId: $id, text: Once } }
    given: post.actor
  - as: alice
    request:
      method: POST
      path: /v1/chat/conversations/${release}/messages
      body: { operationId: { upper: $id }, text: Once }
    effect: none
    proves: wire.id-case
