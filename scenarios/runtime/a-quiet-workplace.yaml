title: With nothing waiting, a pass just ends
judges: runtime
fixture: team
steps:
  - as: bob
    pass: { trigger: start }
    proves: runtime.finishes
    also: [{ proves: runtime.quiet }]
  - as: bob
    pass: { trigger: wake }
    proves: runtime.finishes
    also: [{ proves: runtime.quiet }]
