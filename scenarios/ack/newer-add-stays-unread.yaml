title: Being added back after the observed position stays unread
fixture: release-review
steps:
  - as: bob
    notification: { conversation: $release }
    save: seen
  - as: admin
    remove: { conversation: $release, account: $bob }
  - as: alice
    add: { conversation: $release, accounts: [$bob] }
    expect: { changed: true }
    given: readd.not-a-ban
    also:
      - { notifies: { bob: chat_added }, given: readd.notifies }
  - as: bob
    notification: { conversation: $release }
    save: now
  - as: bob
    ack: { notification: $now.id, through: $seen.position }
    proves: ack.keeps-newer
  - as: bob
    notification: { conversation: $release }
    expect: { read: false }
    proves: ack.keeps-newer
