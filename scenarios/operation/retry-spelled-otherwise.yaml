title: A retry is known by its operation ID, not by the bytes of its body
fixture: release-review
http_only: true
steps:
  - value: $fresh
    save: id
  - as: alice
    request:
      method: POST
      path: /v1/chat/conversations/${release}/messages
      raw: '{"operationId":"${id}","text":"Only once"}'
    given: post.actor
  - as: alice
    request:
      method: POST
      path: /v1/chat/conversations/${release}/messages
      raw: '{ "text": "Only onc\u0065", "references": [], "operationId": "${id}" }'
    may_refuse: true
    effect: none
    proves: operation.replay
