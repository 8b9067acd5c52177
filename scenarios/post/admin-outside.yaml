title: An admin posts only while it takes part
fixture: release-review
steps:
  - as: alice
    create: { accounts: [$admin, $alice, $bob] }
    save: former
  - as: admin
    post: { conversation: $former, text: From inside }
  - as: admin
    leave: { conversation: $former }
  - as: admin
    post: { conversation: $conversation, text: From outside }
    for: { conversation: [$release, $former] }
    expect: refused
    proves: post.admin-outside
