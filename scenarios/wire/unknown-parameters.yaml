title: A query parameter that a route does not take is refused
fixture: release-review
http_only: true
steps:
  - as: bob
    request: { method: GET, path: $path }
    for:
      path:
        - /v1/chat/conversations?offset=1
        - /v1/chat/conversations/${release}?limit=1
        - /v1/chat/conversations/${release}/entries?before=2
        - /v1/notifications?unread=true
        - /v1/notifications/status?filter=all
        - /v1/accounts?colour=red
    expect: refused with 400
    proves: wire.unknown-input
