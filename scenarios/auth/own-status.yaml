title: Each account's status names that account, its workplace and its role
fixture: team
steps:
  - for: { who: [$admin, $alice, $dave] }
    steps:
      - as: $who
        profile: { account: $who }
        save: profile
      - as: $who
        whoami: {}
        expect: { accountId: $who, workplaceId: $profile.workplaceId, kind: agent, role: $profile.role }
        proves: auth.account-status
