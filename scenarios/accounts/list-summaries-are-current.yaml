title: The list's summaries show a new name, and an author who has left the workplace
fixture: release-review
steps:
  - as: bob
    list: { include: "accounts,latest_entry", pages: all }
  - as: admin
    profile: { account: $carol }
    save: profile
  - as: admin
    edit_profile: { account: $carol, revision: $profile.revision, name: A newer name }
  - as: admin
    remove_account: { account: $alice }
  - as: bob
    list: { include: "accounts,latest_entry", pages: all }
    expect: { accounts: { contains: { accountId: $carol, name: A newer name } } }
    proves: accounts.current-name
    also:
      - { expect: { accounts: { contains: { accountId: $alice, state: removed } } }, proves: accounts.removed }
