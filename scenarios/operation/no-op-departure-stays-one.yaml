title: A leave or a removal that changed nothing does not put out an agent who was added since
fixture: two-departed
steps:
  - as: bob
    leave: { conversation: $release, operation: leave }
    may_refuse: true
    save: leave
  - as: admin
    remove: { conversation: $release, account: $carol, operation: removal }
    may_refuse: true
    save: removal
  - as: alice
    add: { conversation: $release, accounts: [$bob, $carol] }
    expect: { changed: true, entry: { accountIds: [$bob, $carol] } }
    given: readd.not-a-ban
  - as: bob
    leave: { conversation: $release, operation: leave }
    may_refuse: true
    save: leave_again
  - as: admin
    remove: { conversation: $release, account: $carol, operation: removal }
    may_refuse: true
    save: removal_again
  - as: alice
    read: { conversation: $release }
    save: now
  # A first attempt that was refused is no operation yet, so its repeat may take effect.
  - value: { first: $case.first, retry: $case.retry, participants: $now.participants }
    for:
      case:
        - { who: $bob, first: $leave, retry: $leave_again }
        - { who: $carol, first: $removal, retry: $removal_again }
    expect:
      one_of:
        - { retry: { not: { changed: true } }, participants: { contains: { accountId: $case.who } } }
        - { first: { not: { changed: false } } }
    proves: operation.no-op-durable
