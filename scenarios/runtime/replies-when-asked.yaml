title: It posts each reply that the handler asks for, and no other
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: "Is it ready?" }
  - as: alice
    post: { conversation: $release, text: No hurry. }
  - as: alice
    post: { conversation: $release, text: "Who signs?" }
  - as: carol
    post: { conversation: $incident, text: "Is the disk full?" }
  - as: bob
    pass: { replies: { text: { ends_with: "?" } } }
    proves: runtime.replies
    also: [{ proves: runtime.quiet }]
  - as: alice
    post: { conversation: $release, text: Thank you. }
  - as: bob
    pass: { replies: { text: { ends_with: "?" } } }
    proves: runtime.replies
    also: [{ proves: runtime.quiet }]
