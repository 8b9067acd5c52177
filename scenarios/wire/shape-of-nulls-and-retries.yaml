title: Results keep their shape when they are empty, null, or a retry after deletion
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$alice, $bob], operation: begin }
    save: plain
  - as: alice
    post: { conversation: $plain, text: Hello, operation: greet }
    save: hello
  # The standing checks read each response. These steps only make sure that each kind is seen.
  - proves: wire.shape
    also: [{ proves: wire.no-extra-fields }]
    steps:
      - as: $who
        list: { include: accounts, pages: all }
        for: { who: [$bob, $dave] }
      - as: bob
        read: { conversation: $plain }
      - as: bob
        entries: { conversation: $plain, after: $hello.entry.sequence, include: accounts }
      - as: dave
        notifications: {}
      - as: dave
        status: {}
  - as: admin
    delete: { conversation: $plain }
  # Whether a retry is answered is judged elsewhere.
  - as: alice
    create: { accounts: [$alice, $bob], operation: begin }
    may_refuse: true
    proves: wire.shape
  - as: alice
    post: { conversation: $plain, text: Hello, operation: greet }
    may_refuse: true
    proves: wire.shape
