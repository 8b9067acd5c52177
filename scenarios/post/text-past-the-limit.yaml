title: A text that is empty, has a NUL or is one byte too long is refused
fixture: release-review
http_only: true
steps:
  - effect: none
    proves: post.text-limits
    steps:
      - as: alice
        post: { conversation: $release, text: $text }
        for:
          text:
            - ""
            - "\0"
            - "NUL\0inside"
            - { repeat: x, times: 64001 }
            - { join: [{ repeat: x, times: 64000 }, " "] }
            - { join: [{ repeat: é, times: 32000 }, x] }
            - { join: [x, { repeat: 😀, times: 16000 }] }
        expect: refused
        proves: post.text-limits
      - as: alice
        request:
          method: POST
          path: /v1/chat/conversations/${release}/messages
          raw: '{"operationId":"${fresh}","text":"half a pair: ${half}"}'
        for: { half: ['\ud83d', '\ude00'] }
        expect: refused
        proves: post.text-limits
