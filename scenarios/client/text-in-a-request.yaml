title: Text in a request is sent byte for byte
judges: client
fixture: release-review
steps:
  - value:
      - "\uFEFF  lead, CRLF\r\nlone CR\r, tab\t, blank lines\n\n\ntrail \n"
      - " \n"
      - "e\u0301 é \u212B ﬁ 🦀 \u2028 \x85 \x01\x1B\x7F \"q\" \\n \\u0041 <b>&amp; %41 + $$HOME"
      - { repeat: "é✓🦀x", times: 6400 }
      - { repeat: "\x01", times: 64000 }
    save: texts
  - { as: bob, post: { conversation: $release, text: $text }, for: { text: $texts }, proves: client.text-exact }
  - { as: bob, create: { accounts: [$bob, $dave], topic: $text }, for: { text: $texts.0..3 }, proves: client.text-exact }
  # One byte too many is refused by the client or by the server, and never cut to fit.
  - as: bob
    post: { conversation: $release, text: { repeat: x, times: 64001 } }
    expect: refused
    proves: client.text-exact
