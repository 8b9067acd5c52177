title: A refusal without the error body keeps its status
judges: client
fixture: release-review
steps:
  - steps:
      - fault: { fault: bare-error, status: $status, operation: chat.list }
      - { as: bob, list: {}, may_refuse: true, proves: client.errors }
    for: { status: [403, 502] }
  - fault: { fault: bare-error, status: 413, operation: chat.post }
  - { as: bob, post: { conversation: $release, text: Stopped on the way }, may_refuse: true, proves: client.errors }
