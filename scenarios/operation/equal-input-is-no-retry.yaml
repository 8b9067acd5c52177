title: Two operations with equal input both take effect
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice], topic: Twins }
    save: first
  - as: alice
    create: { accounts: [$bob, $alice], topic: Twins }
    expect: { conversationId: { not: $first } }
    proves: operation.replay
  - as: alice
    post: { conversation: $first, text: Twins }
    save: message
  - as: alice
    post: { conversation: $first, text: Twins }
    expect: { entry: { entryId: { not: $message.entry.entryId } } }
    proves: operation.replay
