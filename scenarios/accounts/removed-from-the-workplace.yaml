title: An account that is gone from the workplace shows as removed, under its last name
fixture: mixed-history
steps:
  - as: admin
    profile: { account: $carol }
    save: never_renamed
  - as: admin
    profile: { account: $alice }
    save: profile
  - as: admin
    edit_profile: { account: $alice, revision: $profile.revision, name: Her last name }
  - as: bob
    entries: { conversation: $release, include: accounts, pages: all }
  # Alice takes part until then; Carol has left the conversation already.
  - as: admin
    remove_account: { account: $account }
    for: { account: [$alice, $carol] }
  - as: bob
    entries: { conversation: $release, include: accounts, pages: all }
    expect:
      accounts:
        includes:
          - { accountId: $alice, name: Her last name, kind: agent, state: removed }
          - { accountId: $carol, name: $never_renamed.name, kind: agent, state: removed }
          - { accountId: $dave, state: active }
    proves: accounts.removed
  - as: bob
    read: { conversation: $release, include: accounts }
    expect: { accounts: { lacks: { accountId: $alice, state: active } } }
    proves: accounts.removed
