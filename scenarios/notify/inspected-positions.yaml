title: What an admin inspects has the positions of the account that it belongs to
fixture: release-review
http_only: true
steps:
  - as: admin
    notification: { conversation: $release, account: $bob }
    given: notify.admin-inspects
    also:
      - { expect: { position: { starts_with: "np1.${bob}." } }, proves: notify.position }
  - as: admin
    status: { account: $bob }
    expect: { position: { starts_with: "np1.${bob}." } }
    proves: notify.position
