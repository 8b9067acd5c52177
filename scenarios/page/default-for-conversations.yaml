title: A page of conversations with no limit is a page of 20
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice] }
    times: 42
  - as: bob
    list: { pages: 2 }
    times: 6
    expect: { pages: { each: { at_most: 20 } } }
    proves: page.default
    save: unasked
  - as: admin
    list: {}
    expect: { pages: { each: { at_most: 20 } } }
    proves: page.default
  - as: bob
    list: { limit: 20, pages: 2 }
    times: 6
    save: asked
  # Short pages are legal, so a smaller default shows only beside what `limit=20` always gives.
  - value: { pagesWithNoLimit: $unasked.*.pages, pagesWithLimit20: $asked.*.pages }
    expect:
      one_of:
        - { pagesWithNoLimit: { contains: { one_of: [[20, 20], $asked.0.pages] } } }
        - { pagesWithLimit20: { contains: { not: $asked.0.pages } } }
    proves: page.default
