title: A member can't read the notifications or the status of another account
fixture: release-review
steps:
  - for: { case: [{ by: $carol, of: $bob }, { by: $dave, of: $admin }] }
    steps:
      - as: $case.by
        notifications: { account: $case.of }
        expect: refused
        proves: notify.private
      - as: $case.by
        notifications: { account: $case.of, filter: all, limit: 1 }
        expect: refused
        proves: notify.private
      - as: $case.by
        status: { account: $case.of }
        expect: refused
        proves: notify.private
