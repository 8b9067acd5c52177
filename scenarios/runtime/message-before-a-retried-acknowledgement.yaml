title: A retried acknowledgement keeps the position from before the work
judges: runtime
fixture: release-review
steps:
  - as: bob
    pass:
      when:
        - before: ack
          then: fail
          do:
            - as: alice
              post: { conversation: $release, text: Just in time }
    proves: runtime.ack-observed
  - as: bob
    pass: { trigger: wake }
    proves: runtime.ack-observed
