title: The bound is exclusive at entries of every kind, for every role and option
fixture: mixed-history
http_only: true
steps:
  - for: { marker: $history.*.sequence }
    steps:
      - as: bob
        entries: { conversation: $release, after: $marker }
        expect: { entries: { each: { sequence: { above: $marker } } } }
        proves: entries.after-exclusive
      - as: bob
        entries: { conversation: $release, after: $marker, limit: 1, include: accounts }
        expect: { entries: { each: { sequence: { above: $marker } } } }
        proves: entries.after-exclusive
      - as: admin
        entries: { conversation: $release, after: $marker, limit: 50 }
        expect: { entries: { each: { sequence: { above: $marker } } } }
        proves: entries.after-exclusive
