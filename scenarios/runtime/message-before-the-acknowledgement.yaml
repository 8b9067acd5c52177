title: A message between the last page and the acknowledgement stays unread
judges: runtime
fixture: release-review
steps:
  - as: bob
    pass:
      when:
        - before: ack
          do:
            - as: alice
              post: { conversation: $release, text: Just in time }
    proves: runtime.ack-observed
  - as: bob
    pass: { trigger: wake }
    proves: runtime.ack-observed
