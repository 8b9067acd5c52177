title: New names, its own and those of others, repeat nothing and lose nothing
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: Before the names changed }
  - as: bob
    pass: { replies: all }
  - for: { who: [$alice, $bob] }
    steps:
      - as: $who
        profile: { account: $who }
        save: profile
      - as: $who
        edit_profile: { account: $who, revision: $profile.revision, name: Robin }
  - as: alice
    post: { conversation: $release, text: After they changed }
  - as: bob
    pass: { replies: all }
    proves: runtime.identity-by-id
