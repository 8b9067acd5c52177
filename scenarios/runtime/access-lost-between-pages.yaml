title: Access that is lost between two pages fails nothing
judges: runtime
fixture: agent-on-duty
steps:
  - fault: { fault: short-pages, rows: 2 }
  - as: alice
    create: { accounts: [$alice, $bob], topic: "Topic ${n}" }
    times: 1
    save: more
  - as: alice
    post: { conversation: $more.0, text: Hello }
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 5
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass:
      when:
        - before: entries
          conversation: $release
          skip: 1
          do:
            - as: admin
              remove: { conversation: $release, account: $bob }
    proves: runtime.stale
