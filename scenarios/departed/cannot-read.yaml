title: A member who left or was removed can no longer find or read the conversation
fixture: two-departed
steps:
  - for: { who: [$bob, $carol] }
    steps:
      - as: $who
        list: { limit: 50, pages: all }
        expect: { conversations: [] }
        proves: departed.no-access
      - as: $who
        read: { conversation: $release }
        expect: refused
        proves: departed.no-access
      - as: $who
        entries: { conversation: $release }
        expect: refused
        proves: departed.no-access
  - as: dave
    read: { conversation: $release }
  - as: dave
    entries: { conversation: $release }
