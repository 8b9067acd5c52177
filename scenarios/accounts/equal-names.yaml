title: Two accounts with one name have a summary each
fixture: release-review
steps:
  - for: { account: [$alice, $bob] }
    steps:
      - as: admin
        profile: { account: $account }
        save: profile
      - as: admin
        edit_profile: { account: $account, revision: $profile.revision, name: Reviewer }
  - as: carol
    read: { conversation: $release, include: accounts }
    expect: { accounts: { includes: [{ accountId: $alice, name: Reviewer }, { accountId: $bob, name: Reviewer }] } }
    proves: accounts.current-name
  - as: carol
    entries: { conversation: $release, include: accounts, pages: all }
    expect: { accounts: { includes: [{ accountId: $alice, name: Reviewer }, { accountId: $bob, name: Reviewer }] } }
    proves: accounts.current-name
