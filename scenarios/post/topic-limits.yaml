title: A topic has 1 to 1,000 bytes, and no NUL
fixture: team
http_only: true
steps:
  - as: alice
    create: { accounts: [$bob, $alice], topic: $topic }
    for: { topic: [x, { repeat: x, times: 1000 }, { repeat: 😀, times: 250 }, { repeat: '"', times: 1000 }] }
    proves: post.text-limits
  - effect: none
    proves: post.text-limits
    steps:
      - as: alice
        create: { accounts: [$bob, $alice], topic: $topic }
        for:
          topic:
            - ""
            - "NUL\0inside"
            - { repeat: x, times: 1001 }
            - { join: [{ repeat: é, times: 500 }, x] }
        expect: refused
        proves: post.text-limits
      - as: alice
        request:
          method: POST
          path: /v1/chat/conversations
          raw: '{"operationId":"${fresh}","accountIds":["${alice}","${bob}"],"topic":"half a pair: \ud83d"}'
        expect: refused
        proves: post.text-limits
