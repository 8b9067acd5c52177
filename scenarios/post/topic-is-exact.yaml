title: Awkward topics come back byte for byte, and no topic as null
fixture: team
steps:
  - for:
      topic:
        - " "
        - "\uFEFF  two\r\nlines\t \n"
        - "e\u0301 \u00E9 \uFB01 😀 \u0001 \"<b>&amp;\\"
        - { repeat: é, times: 400 }
    steps:
      - as: alice
        create: { accounts: [$bob, $alice], topic: $topic }
        given: post.text-exact
        save: made
      - as: bob
        read: { conversation: $made }
        expect: { topic: $topic }
        proves: post.text-exact
      - value: { conversationId: $made, topic: $topic }
    save: rows
  - as: alice
    create: { accounts: [$bob, $alice] }
    save: untitled
  - as: bob
    list: { limit: 50, pages: all }
    expect: { conversations: { includes: [...$rows, { conversationId: $untitled, topic: null }] } }
    proves: post.text-exact
