title: The status shows a change of role at once
fixture: team
steps:
  - as: dave
    whoami: {}
  - for: { next: [admin, member] }
    steps:
      - as: admin
        role: { account: $dave }
        save: role
      - as: admin
        set_role: { account: $dave, revision: $role.revision, role: $next }
      - as: dave
        whoami: {}
        expect: { accountId: $dave, role: $next }
        proves: auth.account-status
