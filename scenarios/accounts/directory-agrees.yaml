title: The account list and the profiles say of each account what its summary says
fixture: release-review
steps:
  - as: bob
    read: { conversation: $release, include: accounts }
    save: conversation
  - for: { summary: $conversation.accounts }
    steps:
      - as: bob
        profile: { account: $summary.accountId }
        expect: { accountId: $summary.accountId, name: $summary.name, kind: $summary.kind, state: $summary.state }
        proves: accounts.directory
      - value: { id: $summary.accountId, name: $summary.name, kind: $summary.kind, state: $summary.state }
    save: rows
  - as: $who
    directory: {}
    for: { who: [$bob, $admin] }
    expect: { participants: { includes: [...$rows, { id: $admin }, { id: $dave, role: member }] } }
    proves: accounts.directory
