title: The account list and the profiles cover humans too
fixture: team
accounts:
  owner: { role: owner, name: Olive Owner }
steps:
  - as: bob
    directory: {}
    expect: { participants: { contains: { id: $owner, name: Olive Owner, kind: human, role: owner, state: active } } }
    proves: accounts.directory
  - as: bob
    profile: { account: $owner }
    expect: { accountId: $owner, name: Olive Owner, kind: human, role: owner, state: active }
    proves: accounts.directory
