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
      - for: { key: [none, wrong] }
        steps:
          - as: admin
            role: { account: $dave }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: admin
            edit_profile: { account: $dave, revision: $profile.revision, name: Nobody }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: admin
            set_role: { account: $dave, revision: $role.revision, role: admin }
            key: $key
            expect: refused with 401
            proves: auth.required
          - as: admin
            remove_account: { account: $dave }
            key: $key
            expect: refused with 401
            proves: auth.required
