title: The owner can delete, and a human member can't
fixture: release-review
accounts:
  owner: { role: owner }
  hana: { kind: human }
steps:
  - as: hana
    delete: { conversation: $release }
    expect: refused
    proves: delete.admin-only
  - as: owner
    delete: { conversation: $release }
    expect: { state: deleted, conversationId: $release }
    proves: delete.admin-only
