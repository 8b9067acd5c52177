title: After a 429 on a reply, it waits as long as it is told
judges: runtime
fixture: release-review
steps:
  - as: bob
    pass:
      replies: all
      when:
        - { before: post, then: rate-limit }
    proves: runtime.backs-off
