title: After each rename, summaries of old entries show the new name
fixture: mixed-history
steps:
  - as: bob
    entries: { conversation: $release, include: accounts, pages: all }
  - as: bob
    read: { conversation: $release, include: accounts }
  - for: { name: [Release reviewer, 'Zoë "<b>" 評者'] }
    steps:
      # An author who still takes part, and an account that entries name only as affected.
      - for: { account: [$alice, $dave] }
        steps:
          - as: admin
            profile: { account: $account }
            save: profile
          - as: admin
            edit_profile: { account: $account, revision: $profile.revision, name: "${name} ${account}" }
      - as: bob
        entries: { conversation: $release, include: accounts, pages: all }
        expect:
          accounts: { includes: [{ accountId: $alice, name: "${name} ${alice}" }, { accountId: $dave, name: "${name} ${dave}" }] }
        proves: accounts.current-name
      - as: bob
        read: { conversation: $release, include: accounts }
        expect: { accounts: { contains: { accountId: $alice, name: "${name} ${alice}" } } }
        proves: accounts.current-name
