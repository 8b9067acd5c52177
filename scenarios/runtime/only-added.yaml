title: It acknowledges a notification that brings no message
judges: runtime
fixture: agent-on-duty
steps:
  - as: bob
    pass: { replies: all }
    proves: runtime.acknowledges
    also: [{ proves: runtime.quiet }]
