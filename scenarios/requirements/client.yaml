# What a command line or an SDK must do. The runner holds every use of a client to all of these, in every scenario.

client.request:
  level: must
  source: [guide, clients]
  guide: Participants > Add, leave, or remove
  rule: >-
    A command sends the documented request, with each input that it was given and each repeated `--account`, and makes
    no other change.
client.result:
  level: must
  source: [guide, clients]
  guide: Participants > Identify participants
  rule: Its output has every documented field of the server's result, including nulls, empty lists and summaries.
client.big-sequences:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: Sequences and positions past 2^53 stay exact, on their way to the server and back.
client.opaque-cursor:
  level: must
  source: [guide, clients]
  guide: Catch-up > Catch up on conversations
  rule: A cursor goes back to the server as it came, URL-encoded once, whatever it looks like.
client.text-exact:
  level: must
  source: [clients]
  rule: A message's text and a topic are sent byte for byte.
client.retry-same-operation:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: >-
    A retry is the same operation. That holds for the client's own retries, and for the same command after a lost
    response or a kill in mid-request.
client.fresh-operation:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: Each new operation file gets a new operation ID, and an ID that the caller gives is the one that is sent.
client.operation-immutable:
  level: must
  source: [clients]
  rule: An operation file that is used with other inputs, or by another command or account, is refused, and nothing is sent.
client.no-implicit-ack:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: Only the command that acknowledges does so.
client.errors:
  level: must
  source: [clients]
  rule: >-
    When the server refuses or fails, the client fails too. Its error has the server's status, and the server's code
    if the error body was well formed.
client.bad-response:
  level: should
  source: [clients]
  rule: A response that is cut short, is not JSON or redirects makes the client fail. It is never a result, and never followed.
client.forward-compatible:
  level: should
  source: [clients]
  rule: >-
    A field that the client does not know, outside a notification's `subject`, breaks nothing. Nor does an unknown kind
    or reason of a notification.
client.key-private:
  level: must
  source: [clients]
  rule: The key is in nothing that the client prints, and in no operation file.
client.wait:
  level: must
  source: [guide, clients]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    `wait` and `watch` print the status when something is unread and the position is past their marker, and at no other
    time. They outlast passing failures.
client.poll-spacing:
  level: should
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    `wait` and `watch` leave 15 s between polls, or as long as `Retry-After` asks, and `watch` leaves 60 s between
    its lines.
