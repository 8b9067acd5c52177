title: Every message is handled, whatever its text, and whatever entries lie around it
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: " " }
  - as: carol
    leave: { conversation: $release }
  - as: alice
    post: { conversation: $release, text: No reply is expected. }
  - as: alice
    post: { conversation: $release, text: No reply is expected. }
  - as: alice
    add: { conversation: $release, accounts: [$dave] }
  - as: dave
    post: { conversation: $release, text: "\uFEFFé \U0001F680 \u2028 \"\\\n" }
  - as: bob
    post: { conversation: $release, text: I was here first. }
  - as: dave
    post: { conversation: $release, text: See the file, references: [{ kind: file, fileId: $fresh }] }
  - as: admin
    remove: { conversation: $release, account: $dave }
  - as: bob
    pass: { trigger: wake }
    proves: runtime.no-loss
