title: An agent who is back can add others, and what it posts notifies them under its own ID
fixture: two-departed
http_only: true
steps:
  - as: dave
    add: { conversation: $release, accounts: [$carol] }
    expect: { changed: true }
    given: readd.not-a-ban
  - as: carol
    add: { conversation: $release, accounts: [$bob] }
    expect: { changed: true, entry: { accountIds: [$bob] } }
    proves: readd.not-a-ban
  - as: carol
    post: { conversation: $release, text: Back again }
    expect: { entry: { actorId: $carol } }
    proves: post.actor
    also:
      - { notifies: { alice: chat_message, bob: chat_message, dave: chat_message }, proves: notify.message }
      - { keeps: [carol], proves: notify.own-post }
