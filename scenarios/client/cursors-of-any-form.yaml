title: A cursor is not read as a number, an ID or words
judges: client
fixture: team
steps:
  # No server gave these, so it may refuse them. The client must pass them on all the same.
  - as: bob
    list: { after: $cursor }
    for:
      cursor: ["007", "--json", 1B4E28BA-2FA1-41D2-883F-0016D3CCA427, { repeat: Az-_, times: 128 }]
    may_refuse: true
    proves: client.opaque-cursor
  - as: bob
    notifications: { after: $cursor }
    for:
      cursor: [" a b ", "a+b/c==", "%2B%20%", "{\"n\":[1,2];'🦀'}", { repeat: "a/b+", times: 128 }]
    may_refuse: true
    proves: client.opaque-cursor
