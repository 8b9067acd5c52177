title: An unknown order, and an unknown or repeated addition, are refused
fixture: team
http_only: true
steps:
  - as: bob
    list: { order: newest }
    expect: refused with 400
    proves: wire.strict-input
  - as: bob
    list: { include: $include }
    for: { include: [everything, "accounts,everything", "accounts,accounts"] }
    expect: refused with 400
    proves: wire.strict-input
