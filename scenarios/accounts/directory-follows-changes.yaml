title: The account list and the profiles show renames and removals
fixture: release-review
steps:
  - as: bob
    directory: {}
  - for: { account: [$alice, $carol] }
    steps:
      - as: admin
        profile: { account: $account }
        save: profile
      - as: admin
        edit_profile: { account: $account, revision: $profile.revision, name: "Agent ${account}" }
  - as: admin
    remove_account: { account: $carol }
  - as: bob
    directory: {}
    expect:
      participants:
        includes:
          - { id: $alice, name: "Agent ${alice}", state: active }
          - { id: $carol, name: "Agent ${carol}", state: removed }
    proves: accounts.directory
  - as: bob
    profile: { account: $alice }
    expect: { name: "Agent ${alice}", state: active }
    proves: accounts.directory
  - as: bob
    profile: { account: $carol }
    may_refuse: true
    expect: { name: "Agent ${carol}", state: removed }
    proves: accounts.directory
