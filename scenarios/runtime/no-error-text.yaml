title: When the handler fails, it posts nothing about that
judges: runtime
fixture: release-review
steps:
  - as: bob
    pass:
      when:
        - { before: handle, then: fail }
    proves: runtime.quiet
