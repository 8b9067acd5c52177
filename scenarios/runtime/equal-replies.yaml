title: Two replies with the same words are both posted
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Message ${n}" }
    times: 2
  - as: carol
    post: { conversation: $incident, text: The disk is full. }
  - as: bob
    pass: { replies: all, wording: same }
    proves: runtime.replies
