title: It waits for a `Retry-After` that is a date
judges: runtime
fixture: release-review
# Lenient, because no source shows that the service sends a date.
steps:
  - as: bob
    pass:
      lenient: true
      when:
        - { before: entries, then: rate-limit-by-date }
    proves: runtime.backs-off
