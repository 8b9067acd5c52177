title: More notifications than the largest page holds are all listed, and all counted
fixture: team
http_only: true
steps:
  - times: 102
    steps:
      - as: alice
        create: { accounts: [$bob, $alice] }
        save: made
      - value: { subject: { id: $made } }
    save: all
  - as: bob
    notifications: { pages: all }
    expect: { notifications: $all, pages: { each: { at_most: 50 } } }
    proves: notify.pages
  - as: bob
    notifications: { filter: all, limit: 100, pages: all }
    expect: { notifications: $all, pages: { each: { at_most: 100 } } }
    proves: notify.pages
  - as: bob
    status: {}
    expect: agrees with the list
    proves: notify.status
