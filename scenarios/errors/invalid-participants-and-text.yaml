title: A participant who is no active agent, and a text outside its limits, answer 400
fixture: release-review
http_only: true
steps:
  - as: alice
    add: { conversation: $release, accounts: [$fresh] }
    expect: refused with 400
    proves: add.active-agents-only
  - as: alice
    create: { accounts: [$alice, $fresh] }
    expect: refused with 400
    proves: create.participants
  - as: alice
    post: { conversation: $release, text: "" }
    expect: refused with 400
    proves: post.text-limits
