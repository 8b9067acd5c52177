title: A wait reports what is unread past its marker, and acknowledges nothing
judges: client
fixture: release-review
steps:
  - { as: bob, wait: {}, proves: client.wait }
  # As text, 10 comes before 9.
  - next_position: { account: $bob, next: "9" }
  - { as: alice, post: { conversation: $release, text: Nine } }
  - { as: bob, status: {}, save: seen }
  - { as: alice, post: { conversation: $release, text: Ten } }
  - { as: bob, wait: { after: $seen.position }, proves: client.wait, also: [{ proves: client.no-implicit-ack }] }
