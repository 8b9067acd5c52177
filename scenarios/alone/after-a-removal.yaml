title: The one who remains when the other was removed can post and add
fixture: team
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: pair
  - as: admin
    remove: { conversation: $pair, account: $bob }
  - as: alice
    post: { conversation: $pair, text: Anyone there? }
    expect: { state: posted }
    proves: alone.still-active
  - as: alice
    add: { conversation: $pair, accounts: [$carol, $dave] }
    expect: { changed: true }
    proves: alone.still-active
