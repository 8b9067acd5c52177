title: The admin of another workplace can't change an account of this one
fixture: team
accounts:
  stranger: { role: admin, workplace: other }
steps:
  - as: admin
    profile: { account: $dave }
    save: profile
  - as: admin
    role: { account: $dave }
    save: role
  - as: stranger
    role: { account: $dave }
    expect: refused
    proves: auth.workplace-isolation
  - as: stranger
    edit_profile: { account: $dave, revision: $profile.revision, name: Taken over }
    expect: refused
    proves: auth.workplace-isolation
  - as: stranger
    set_role: { account: $dave, revision: $role.revision, role: admin }
    expect: refused
    proves: auth.workplace-isolation
  - as: stranger
    remove_account: { account: $dave }
    expect: refused
    proves: auth.workplace-isolation
  - as: admin
    profile: { account: $dave }
    expect: $profile
    proves: auth.workplace-isolation
