title: A retried create or post learns that the conversation was deleted, and restores nothing
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice], topic: Short-lived, operation: create }
    save: doomed
  - as: bob
    post: { conversation: $doomed, text: Soon gone, operation: post }
  - as: admin
    delete: { conversation: $doomed }
  - effect: none
    proves: delete.retry
    steps:
      - times: 2
        steps:
          - as: alice
            create: { accounts: [$bob, $alice], topic: Short-lived, operation: create }
            expect: { state: deleted, conversationId: $doomed }
            proves: delete.retry
          - as: bob
            post: { conversation: $doomed, text: Soon gone, operation: post }
            expect: { state: deleted, conversationId: $doomed }
            proves: delete.retry
