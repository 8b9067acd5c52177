title: A request can come on stdin, or by the option's newer name
judges: client
fixture: release-review
steps:
  - { as: bob, post: { conversation: $release, text: On stdin }, client: { input: stdin }, proves: client.request }
  - as: bob
    add: { conversation: $release, accounts: [$dave] }
    client: { input: request-file }
    proves: client.request
