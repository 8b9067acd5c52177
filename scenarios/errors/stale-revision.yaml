title: A change that names a stale revision answers 409
fixture: team
steps:
  - as: admin
    profile: { account: $dave }
    save: profile
  - as: admin
    edit_profile: { account: $dave, revision: $profile.revision, name: First }
  - as: admin
    edit_profile: { account: $dave, revision: $profile.revision, name: Second }
    expect: refused with 409
    proves: errors.status
  - as: admin
    role: { account: $carol }
    save: role
  - as: admin
    set_role: { account: $carol, revision: $role.revision, role: admin }
  - as: admin
    set_role: { account: $carol, revision: $role.revision, role: member }
    expect: refused with 409
    proves: errors.status
