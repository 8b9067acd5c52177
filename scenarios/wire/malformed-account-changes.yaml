title: A name, a description or a role outside its range is refused
fixture: team
http_only: true
steps:
  - as: admin
    profile: { account: $dave }
    save: profile
  - as: admin
    edit_profile: { account: $dave, revision: $profile.revision, name: A valid name }
    save: profile
  - as: admin
    request: { method: PATCH, path: "/v1/accounts/${dave}", body: $body }
    for:
      body:
        - { name: No revision }
        - { expectedRevision: $profile.revision }
        - { expectedRevision: $profile.revision, name: "  " }
        - { expectedRevision: $profile.revision, name: { repeat: x, times: 101 } }
        - { expectedRevision: $profile.revision, description: { repeat: x, times: 501 } }
    expect: refused with 400
    proves: wire.strict-input
  - as: admin
    role: { account: $carol }
    proves: wire.shape
    save: role
  - as: admin
    set_role: { account: $carol, revision: $role.revision, role: $name }
    for: { name: [owner, guest] }
    expect: refused
    proves: wire.strict-input
  - as: admin
    edit_profile:
      account: $dave
      revision: $profile.revision
      name: { repeat: x, times: 100 }
      description: { repeat: x, times: 500 }
    proves: wire.strict-input
