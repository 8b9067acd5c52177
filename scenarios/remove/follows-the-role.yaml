title: The right to remove and to delete comes and goes with the admin role
fixture: release-review
steps:
  - as: admin
    role: { account: $alice }
    save: role
  - as: admin
    set_role: { account: $alice, revision: $role.revision, role: admin }
    save: role
  - as: alice
    remove: { conversation: $release, account: $bob }
    expect: { changed: true }
    proves: remove.admin-only
  - as: admin
    set_role: { account: $alice, revision: $role.revision, role: member }
  - as: alice
    remove: { conversation: $release, account: $carol }
    expect: refused
    proves: remove.admin-only
  - as: alice
    delete: { conversation: $release }
    expect: refused
    proves: delete.admin-only
