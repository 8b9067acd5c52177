title: The routes that change an account need a key
fixture: release-review
http_only: true
steps:
  - as: admin
    profile: { account: $dave }
    save: profile
  - as: admin
    role: { account: $dave }
    save: role
  - effect: none
    proves: auth.required
    steps:
      - as: admin
        role: { account: $dave }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: admin
        edit_profile: { account: $dave, revision: $profile.revision, name: Nobody }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: admin
        set_role: { account: $dave, revision: $role.revision, role: admin }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: admin
        remove_account: { account: $dave }
        key: none
        expect: refused with 401
        proves: auth.required
      - as: admin
        role: { account: $dave }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: admin
        edit_profile: { account: $dave, revision: $profile.revision, name: Nobody }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: admin
        set_role: { account: $dave, revision: $role.revision, role: admin }
        key: wrong
        expect: refused with 401
        proves: auth.required
      - as: admin
        remove_account: { account: $dave }
        key: wrong
        expect: refused with 401
        proves: auth.required
