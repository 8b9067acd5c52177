title: An operation ID that comes again with other input is refused
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice, $carol], topic: First, operation: create }
    save: release
  - as: alice
    post: { conversation: $release, text: First, operation: post }
  - as: alice
    add: { conversation: $release, accounts: [$dave], operation: add }
  - as: admin
    remove: { conversation: $release, account: $carol, operation: removal }
  - effect: none
    proves: operation.changed-input
    steps:
      - as: alice
        create: { accounts: $case.accounts, topic: $case.topic, operation: create }
        for:
          case:
            - { accounts: [$bob, $alice, $carol], topic: Other }
            - { accounts: [$bob, $alice, $dave], topic: First }
        expect: refused
        proves: operation.changed-input
      - as: alice
        post: { conversation: $release, text: Other, operation: post }
        expect: refused
        proves: operation.changed-input
      - as: alice
        post: { conversation: $release, text: First, references: [{ kind: file, fileId: $fresh }], operation: post }
        expect: refused
        proves: operation.changed-input
      - as: alice
        add: { conversation: $release, accounts: [$admin], operation: add }
        expect: refused
        proves: operation.changed-input
      - as: admin
        remove: { conversation: $release, account: $bob, operation: removal }
        expect: refused
        proves: operation.changed-input
