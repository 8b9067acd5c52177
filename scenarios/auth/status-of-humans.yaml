title: The status of the owner says that it is a human and the owner
fixture: team
accounts:
  owner: { role: owner }
steps:
  - as: owner
    whoami: {}
    expect: { accountId: $owner, kind: human, role: owner }
    proves: auth.account-status
