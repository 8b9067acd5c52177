title: A new scan shows a conversation again once the agent is back in it
fixture: two-departed
http_only: true
steps:
  - as: $who
    list: { pages: all }
    for: { who: [$bob, $carol] }
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol] }
    expect: { changed: true, entry: { accountIds: [$bob, $carol] } }
    given: readd.not-a-ban
  - as: $who
    list: { pages: all }
    for: { who: [$bob, $carol] }
    expect: { conversations: [{ conversationId: $release }] }
    proves: list.fresh-scan
