title: A read after a sequence leaves out the entry with that sequence
fixture: release-review
steps:
  - as: bob
    post: { conversation: $release, text: Looks good to me. }
    save: reply
  - as: carol
    entries: { conversation: $release, after: $opening.entry.sequence }
    expect: { entries: { each: { sequence: { above: $opening.entry.sequence } } } }
    proves: entries.after-exclusive
  - as: carol
    entries: { conversation: $release, after: $reply.entry.sequence }
    expect: { entries: [] }
    proves: entries.after-exclusive
  - as: carol
    entries: { conversation: $release, after: "1" }
    expect: { entries: { lacks: { kind: created } } }
    proves: entries.after-exclusive
