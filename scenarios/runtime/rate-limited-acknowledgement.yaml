title: After a 429 on an acknowledgement, it waits as long as it is told
judges: runtime
fixture: release-review
steps:
  - as: bob
    pass:
      when:
        - { before: ack, then: rate-limit }
    proves: runtime.backs-off
