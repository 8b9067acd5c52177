title: A deleted conversation is not in the list by activity
fixture: release-review
steps:
  - as: admin
    delete: { conversation: $release }
  - as: $who
    list: { order: activity, include: latest_entry, limit: 50, pages: all }
    for: { who: [$bob, $admin] }
    expect: { conversations: [] }
    proves: delete.admin-only
