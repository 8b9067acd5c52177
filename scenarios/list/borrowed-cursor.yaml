title: A member gains nothing from the cursor of an admin or of another member
fixture: interleaved-list
steps:
  - for: { lender: [$admin, $carol] }
    steps:
      - as: $lender
        list: { limit: 2, until: $hidden.0 }
        save: scan
      - as: bob
        list: { limit: 4, after: $scan.nextCursor, pages: all }
        may_refuse: true
        expect: { conversations: { lacks: { one_of: [...$hidden] } } }
        proves: list.cursor-no-authority
      - as: $lender
        list: { limit: 2, after: $scan.nextCursor }
