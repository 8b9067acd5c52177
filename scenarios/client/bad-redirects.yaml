title: A redirect is a failure, and is not followed
judges: client
fixture: release-review
steps:
  - steps:
      - fault: { fault: redirect, status: $status, operation: chat.entries }
      - { as: bob, entries: { conversation: $release }, may_refuse: true, proves: client.bad-response }
      - fault: { fault: redirect, status: $status, operation: chat.post }
      - { as: bob, post: { conversation: $release, text: Sent on }, may_refuse: true, proves: client.bad-response }
    for: { status: [302, 307] }
