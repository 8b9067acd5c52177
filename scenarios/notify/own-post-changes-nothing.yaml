title: An author's notification keeps its position, and stays unread or read as it was
fixture: release-review
steps:
  - as: bob
    post: { conversation: $release, text: While unread }
    keeps: [bob]
    proves: notify.own-post
  - as: carol
    notification: { conversation: $release }
    save: seen
  - as: carol
    ack: { notification: $seen.id, through: $seen.position }
  - as: carol
    post: { conversation: $release, text: While read }
    keeps: [carol]
    proves: notify.own-post
  - as: alice
    add: { conversation: $release, accounts: [$dave] }
  - as: dave
    post: { conversation: $release, text: Just added }
    keeps: [dave]
    proves: notify.own-post
