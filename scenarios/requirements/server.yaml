# What a server must do. `source` is where a rule comes from: a `guide`, the vendor's published `clients`,
# `derived` from the guides' own procedure, or `inferred` by this project. An inferred rule is never a must.
entries.after-exclusive:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: A page holds only entries whose sequence is greater than `after`.
entries.big-sequences:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  needs: [sequences]
  rule: A sequence above 2^53 keeps every digit, in a request and in a response.
