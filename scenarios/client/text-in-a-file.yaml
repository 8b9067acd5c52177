title: A text file, stdin and `--topic` are sent byte for byte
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
  - as: bob
    post: { conversation: $release, text: $text }
    client: { operation_file: post, anew: true, input: file }
    for: { text: $texts }
    proves: client.text-exact
  - as: bob
    post: { conversation: $release, text: $text }
    client: { operation_file: post, anew: true, input: stdin }
    for: { text: [$texts.0, $texts.3] }
    proves: client.text-exact
  - as: bob
    create: { accounts: [$dave], topic: $text }
    client: { operation_file: create, anew: true }
    for: { text: [$texts.2, " -a=b, c "] }
    proves: client.text-exact
