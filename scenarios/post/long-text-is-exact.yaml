title: A long text keeps the characters that straddle the chunks it travels in
fixture: release-review
steps:
  - value: { repeat: €😀, times: 9000 }
    save: text
  - as: alice
    post: { conversation: $release, text: $text }
    expect: { entry: { text: $text } }
    proves: post.text-exact
  - as: bob
    entries: { conversation: $release, pages: all }
    expect: { entries: { contains: { text: $text } } }
    proves: post.text-exact
