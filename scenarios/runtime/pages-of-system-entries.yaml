title: A page with no message on it is not the end
judges: runtime
fixture: agent-on-duty
steps:
  - fault: { fault: short-pages, rows: 2 }
  - times: 3
    steps:
      - as: carol
        leave: { conversation: $release }
      - as: alice
        add: { conversation: $release, accounts: [$carol] }
  - as: alice
    post: { conversation: $release, text: At last }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.follows-pages
