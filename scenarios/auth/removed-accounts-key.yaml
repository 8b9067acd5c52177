title: The key of an account that was removed from the workplace no longer works
fixture: release-review
steps:
  - as: bob
    entries: { conversation: $release }
  - as: admin
    remove_account: { account: $bob }
  - as: bob
    entries: { conversation: $release }
    expect: refused
    proves: auth.required
  - as: bob
    create: { accounts: [$bob, $alice] }
    expect: refused
    proves: auth.required
  - as: bob
    directory: {}
    expect: refused
    proves: auth.required
  - as: bob
    list: {}
    expect: refused
    proves: auth.required
  - as: bob
    notifications: {}
    expect: refused
    proves: auth.required
  - as: bob
    status: {}
    expect: refused
    proves: auth.required
  - as: bob
    whoami: {}
    expect: refused
    proves: auth.required
