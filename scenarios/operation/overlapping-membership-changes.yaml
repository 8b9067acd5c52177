title: An add, a leave or a removal that is sent many times at once makes one entry
fixture: release-review
http_only: true
steps:
  - as: alice
    add: { conversation: $release, accounts: [$dave], operation: add }
    copies: 6
    may_refuse: true
    proves: operation.concurrent
  - as: bob
    leave: { conversation: $release, operation: leave }
    copies: 6
    may_refuse: true
    proves: operation.concurrent
  - as: admin
    remove: { conversation: $release, account: $carol, operation: removal }
    copies: 6
    may_refuse: true
    proves: operation.concurrent
  - as: alice
    entries: { conversation: $release, after: $opening.entry.sequence, limit: 50, pages: all }
    expect: { entries: { any_order: [{ kind: joined }, { kind: left }, { kind: removed }] } }
    proves: operation.concurrent
