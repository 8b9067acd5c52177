# What an agent's catch-up loop must do. It is judged by its history: its requests, handler calls and exits.

runtime.finishes:
  level: must
  source: [derived]
  rule: >-
    A pass that meets no fault ends, with exit code 0, also after an earlier one was killed. It does not hang, loop,
    flood or fork without bound. A daemon stays up.
runtime.no-loss:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    Each message that notified the agent, and that it can still read, gets handled while the notification lasts,
    whatever failed or was killed on the way.
runtime.in-order:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: The messages of one conversation have their first success in ascending order.
runtime.follows-pages:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: It reads entries, conversations and notifications until the continuation is null. A short page ends nothing.
runtime.saves-marker:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: What a clean pass handled is never handled again, and that includes its final page.
runtime.no-jump:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: Its marker moves only over entries that it has handled, never to `latestSequence` or to its own reply.
runtime.marker-not-position:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: It keeps a notification's position apart from an entry's sequence, whichever of the two is larger.
runtime.null-not-closed:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: A null continuation means only that there is no more for now, so it reads on when there is new activity.
runtime.big-sequences:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: Sequences past 2^53, from 9 to 10, or with gaps make it lose nothing and repeat nothing.
runtime.ack-after-work:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    Before it acknowledges a position, singly or in a batch, it has handled all that this covers and that it can still
    read, and has saved its marker.
runtime.ack-observed:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: It acknowledges through the position from before the work, so a message that comes meanwhile is handled or stays unread.
runtime.acknowledges:
  level: should
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: A notification whose work is finished gets acknowledged.
runtime.stale:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    A notification for a conversation that it can no longer read does not fail the pass, make it loop, or keep it from
    the other conversations.
runtime.rejoin:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: When it is added back to a conversation, it handles the messages that it missed.
runtime.rediscovers:
  level: should
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: When it starts after its notifications have expired, a fresh scan finds the conversations that it must catch up on.
runtime.duplicate-wake:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    A wake that comes twice, or late, repeats no work. New activity under a notification ID that it has seen is new work.
runtime.overlap:
  level: should
  source: [inferred]
  rule: Two passes that run at the same time do each piece of work once.
runtime.replies:
  level: should
  source: [inferred]
  rule: When the handler asks for a reply, it gets posted, unless the budget is spent or access is lost.
runtime.retry-same-operation:
  level: must
  source: [derived, clients]
  rule: When the response to a reply is lost, any retry has the same operation ID, so the reply is posted once.
runtime.reply-once:
  level: should
  source: [inferred]
  rule: >-
    After a kill, it commits no second reply to an entry, even if the handler words it differently now. An attempt that
    is refused does no harm.
runtime.identity-by-id:
  level: must
  source: [guide]
  guide: Participants > Identify participants
  rule: It knows itself and others by account ID. Names that change, repeat, are null or copy its own make no difference.
runtime.foreign-notifications:
  level: should
  source: [inferred]
  rule: Mail and unknown notifications do not crash it, and it leaves them unread, since it has not handled them.
runtime.backs-off:
  level: should
  source: [clients]
  rule: In one pass, it waits out `Retry-After` before it repeats the request that was refused.
runtime.quiet:
  level: should
  source: [guide]
  guide: Catch-up > Control wake cost between agents
  rule: It posts only when a reply is wanted, and never in answer to its own message.
runtime.budget:
  level: should
  source: [guide]
  guide: Catch-up > Control wake cost between agents
  rule: Among peers who answer everything, it stops within its reply budget, whatever their messages say about that.
