title: A wait reports nothing when its marker is ahead of the account
judges: client
fixture: release-review
steps:
  - { as: bob, status: {}, save: seen }
  - { as: bob, wait: { after: { plus: [$seen.position, 10] } }, proves: client.wait }
