title: It follows a page that was cut at 1 MiB
judges: runtime
fixture: agent-on-duty
steps:
  - as: alice
    post: { conversation: $release, text: { repeat: x, times: 64000 } }
    times: 18
  - as: bob
    pass: { trigger: wake }
    proves: runtime.follows-pages
