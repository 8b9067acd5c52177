title: An account that has its name is someone else
judges: runtime
fixture: agent-on-duty
accounts:
  alice: { name: Bob }
  carol: { name: null }
steps:
  - as: alice
    post: { conversation: $release, text: I am Bob too. }
  - as: carol
    post: { conversation: $release, text: And I have no name. }
  - as: bob
    pass: { replies: all }
    proves: runtime.identity-by-id
