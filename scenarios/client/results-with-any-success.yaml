title: Any 2xx with the right body is a result
judges: client
fixture: release-review
steps:
  - fault: { fault: other-success, status: 201, operation: chat.create }
  - { as: bob, create: { accounts: [$bob, $dave] }, proves: client.result }
  - fault: { fault: other-success, status: 202, operation: chat.post }
  - { as: bob, post: { conversation: $release, text: Accepted }, proves: client.result }
