title: A member sees everything once it is made an admin, and only its own once it is a member again
fixture: release-review
steps:
  - as: dave
    list: { pages: all }
  - as: admin
    role: { account: $dave }
    save: role
  - as: admin
    set_role: { account: $dave, revision: $role.revision, role: admin }
    save: role
  - as: dave
    list: { pages: all }
    expect: { conversations: { contains: { conversationId: $release } } }
    proves: list.admin-sees-all
  - as: dave
    entries: { conversation: $release }
    proves: list.admin-sees-all
  - as: admin
    set_role: { account: $dave, revision: $role.revision, role: member }
  - as: dave
    list: { pages: all }
    expect: { conversations: [] }
    proves: list.member-sees-own
  - as: dave
    entries: { conversation: $release }
    expect: refused
    proves: post.participants-only
