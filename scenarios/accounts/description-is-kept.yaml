title: A profile keeps its description through a rename, until that is cleared
fixture: team
steps:
  - as: admin
    profile: { account: $dave }
    save: profile
  - as: admin
    edit_profile: { account: $dave, revision: $profile.revision, description: Reviews releases }
    save: profile
  - as: admin
    edit_profile: { account: $dave, revision: $profile.revision, name: Reviewer }
    save: profile
  - as: admin
    profile: { account: $dave }
    expect: { name: Reviewer, description: Reviews releases }
    proves: accounts.directory
  - as: admin
    edit_profile: { account: $dave, revision: $profile.revision, description: null }
  - as: admin
    profile: { account: $dave }
    expect: { name: Reviewer, description: null }
    proves: accounts.directory
