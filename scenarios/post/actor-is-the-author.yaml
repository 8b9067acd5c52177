title: Each message carries the ID of the account that posted it
fixture: release-review
steps:
  - as: alice
    add: { conversation: $release, accounts: [$admin] }
  - for: { who: [$bob, $admin, $alice, $carol] }
    steps:
      - as: $who
        post: { conversation: $release, text: "From ${who}" }
        expect: { state: posted, entry: { kind: message, conversationId: $release, actorId: $who } }
        proves: post.actor
      - value: { text: "From ${who}", actorId: $who }
    save: messages
  - as: bob
    entries: { conversation: $release, pages: all }
    expect: { entries: { includes: $messages } }
    proves: post.actor
  - as: carol
    add: { conversation: $release, accounts: [$dave] }
  - as: dave
    post: { conversation: $release, text: My first }
    expect: { entry: { actorId: $dave } }
    proves: post.actor
