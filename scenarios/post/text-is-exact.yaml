title: Awkward texts come back byte for byte
fixture: release-review
steps:
  - for:
      text:
        - "  spaces around  "
        - " \t\r\n"
        - "CRLF\r\nCR\rLF\n\n\n\ntab\tand a last newline\n"
        - "\uFEFFa byte-order mark first"
        - "composed \u00E9, decomposed e\u0301, ligature \uFB01, Angstrom sign \u212B"
        - "👩‍👩‍👧 𝄞 日本語 \u202Eright to left\u202C \u200B\u00A0\u2028\u2029 \uFFFD\uFFFF"
        - "\u0001\b\f\e[31m\u007F\u0085"
        - '"quoted" \ \\ \n \u0041 \u0000 ''; -- <b>&amp;</b> %20+%s $$& $${x} {{x}} /'
        - "null"
        - "007"
    steps:
      - as: alice
        post: { conversation: $release, text: $text }
        expect: { entry: { text: $text } }
        proves: post.text-exact
      - value: { text: $text }
    save: messages
  - as: bob
    entries: { conversation: $release, pages: all }
    expect: { entries: { includes: $messages } }
    proves: post.text-exact
