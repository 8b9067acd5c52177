title: Not the admin, the creator, the last to go or an outsider can add or post
fixture: two-emptied
http_only: true
steps:
  - effect: none
    proves: empty.no-revival
    steps:
      - as: $who
        add: { conversation: $conversation, accounts: [$agent] }
        for: { conversation: [$deserted, $cleared], who: [$admin, $alice, $bob, $dave], agent: [$who, $carol] }
        expect: refused
        proves: empty.no-revival
      - as: $who
        post: { conversation: $conversation, text: Anyone there? }
        for: { conversation: [$deserted, $cleared], who: [$admin, $alice, $bob, $dave] }
        expect: refused
        proves: empty.no-revival
