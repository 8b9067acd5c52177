title: It acknowledges a notification whose work an earlier pass had done
judges: runtime
fixture: release-review
steps:
  - as: bob
    pass:
      when:
        - { before: ack, then: kill }
    proves: runtime.acknowledges
