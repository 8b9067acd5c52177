title: Limits from 1 to 50 are accepted for conversations, and kept to
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    times: 52
  - as: $who
    list: { limit: $limit, pages: 3 }
    for: { who: [$bob, $admin], limit: [1, 2, 19, 21, 49, 50] }
    expect: { pages: { each: { at_most: $limit } } }
    proves: page.limit
  - as: $who
    list: { limit: 50 }
    for: { who: [$bob, $admin] }
    expect: { pages: [50] }
    proves: page.full
