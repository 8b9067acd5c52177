title: After a 429 on a read, it waits as long as it is told
judges: runtime
fixture: release-review
steps:
  - as: bob
    pass:
      when:
        - { before: entries, then: rate-limit }
    proves: runtime.backs-off
    also: [{ proves: runtime.no-loss }]
