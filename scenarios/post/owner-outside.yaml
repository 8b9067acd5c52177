title: The owner can't post
fixture: release-review
accounts:
  owner: { role: owner }
steps:
  - as: owner
    post: { conversation: $release, text: From outside }
    expect: refused
    proves: post.admin-outside
