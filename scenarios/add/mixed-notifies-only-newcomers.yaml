title: An add of participants and newcomers tells only the newcomers that they were added
fixture: release-review
steps:
  - &catch_up
    steps:
      - as: bob
        notification: { conversation: $release }
        save: seen
      - as: bob
        ack: { notification: $seen.id, through: $seen.position }
  # What a plain add does to a bystander is the business of membership.join-silent. A mixed add must do no more.
  - as: alice
    add: { conversation: $release, accounts: [$admin] }
  - as: bob
    notification: { conversation: $release }
    save: bystander
  - as: alice
    post: { conversation: $release, text: One more to come }
  - *catch_up
  - as: alice
    add: { conversation: $release, accounts: [$bob, $dave] }
    notifies: { dave: chat_added }
    proves: add.partial
  - as: bob
    notification: { conversation: $release }
    expect: { read: $bystander.read, reason: $bystander.reason }
    proves: add.partial
