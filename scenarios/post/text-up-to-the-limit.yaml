title: A text of 1 to 64,000 bytes is accepted, however many characters or escapes it takes
fixture: release-review
steps:
  - as: alice
    post: { conversation: $release, text: $text }
    for:
      text:
        - x
        - " "
        - "\n"
        - { repeat: x, times: 64000 }
        - { repeat: é, times: 32000 }
        - { repeat: 😀, times: 16000 }
        - { repeat: "\u0001", times: 64000 }
    proves: post.text-limits
    also:
      - { expect: { entry: { text: $text } }, proves: post.text-exact }
