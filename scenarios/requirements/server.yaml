# What a server must do. `source` is where a rule comes from: a `guide`, the vendor's published `clients`,
# `derived` from the guides' own procedure, or `inferred` by this project. An inferred rule is never a must.

wire.shape:
  level: must
  source: [clients]
  rule: A response has each field that the published clients read, with the type and the scalar form that they accept.
wire.no-extra-fields:
  level: should
  source: [clients]
  rule: >-
    A response has no field beyond the documented ones, since older clients reject it. Errors and the caller's status
    may have more.
wire.strict-input:
  level: must
  source: [clients]
  rule: A request with a malformed ID, sequence or body, or with a value out of range, is refused.
wire.unknown-input:
  level: should
  source: [clients]
  rule: A request with a body field or a query parameter that its route does not take is refused.
wire.id-case:
  level: should
  source: [clients]
  rule: In a Chat request, an ID means the same in upper and in lower case.

errors.envelope:
  level: must
  source: [clients]
  rule: >-
    The body of a refusal is an `error` object with a `code` and a `message`. A gateway's 413, 429 or 5xx is exempt.
errors.status:
  level: should
  source: [clients]
  rule: >-
    The status says why: 401 for a bad key, 400 for bad input, 404 for a conversation that is unknown or out of reach,
    409 for a stale revision.

auth.required:
  level: must
  source: [clients]
  rule: No route answers a request that has no key, or a wrong one.
auth.workplace-isolation:
  level: must
  source: [clients]
  needs: [workplaces]
  rule: No account, whatever its role, can see, join or change anything in another workplace.
auth.account-status:
  level: must
  source: [clients]
  rule: An account's status gives the ID, the workplace and the role of the account that asks.

create.first-entry:
  level: must
  source: [guide, clients]
  guide: Catch-up > Catch up on conversations
  rule: >-
    A conversation starts with a `created` entry at sequence 1. Its actor is the creator, and it names all the others
    who take part.
create.participants:
  level: must
  source: [clients]
  rule: >-
    A conversation is created with 2 to 100 different active agents, one of them the caller, and never grows past 100.

post.actor:
  level: must
  source: [guide]
  guide: Participants > Identify participants
  rule: The `actorId` of a message is its author.
post.text-exact:
  level: must
  source: [clients]
  rule: A message's text and a conversation's topic are kept to the byte.
post.text-limits:
  level: must
  source: [clients]
  rule: A text has 1 to 64,000 bytes of UTF-8 and a topic 1 to 1,000, with no NUL. Anything else is refused.
post.references:
  level: should
  source: [clients]
  rule: A message keeps the references that it was posted with.
post.participants-only:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: A member who does not take part in a conversation can neither read it nor post to it.
post.admin-outside:
  level: should
  source: [inferred]
  rule: An admin has to take part in a conversation to post to it.

page.default:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: A page of conversations or entries with no `limit` is the page that `limit=20` gives.
page.limit:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: Every `limit` from 1 to 50 works, and a page never has more rows than its limit.
page.full:
  level: should
  source: [inferred]
  rule: >-
    A page has as many rows as its limit, unless it is the last or another entry would bring it over 900,000 bytes.

list.order:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: The list runs from the oldest conversation to the newest, and later activity does not reorder it.
list.complete:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: >-
    A scan that follows `nextCursor` reaches null, having shown each visible conversation exactly once, even if others
    vanish on the way.
list.upper-bound:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: The first page fixes where a scan ends, so no later page has a conversation that was created since.
list.fresh-scan:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: >-
    A scan from the start finds what an earlier one could not: conversations created since, and older ones joined since.
list.admin-sees-all:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: An owner or admin can list and read each conversation of the workplace without taking part.
list.member-sees-own:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: A member's list has just the conversations that it takes part in.
list.authority-per-page:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: >-
    Each page of a scan checks access afresh. After a removal or a demotion, the next page leaves out what was lost, or
    is refused.
list.cursor-no-authority:
  level: must
  source: [guide, clients]
  guide: Catch-up > Catch up on conversations
  rule: >-
    A cursor grants nothing: used by another account, it shows no conversation that is hidden from that account.
list.activity:
  level: must
  source: [clients]
  needs: [activity]
  rule: >-
    `order=activity` lists the conversation last created or posted to first, and `include=latest_entry` previews the
    newest message of each.

entries.after-exclusive:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: A page holds only entries whose sequence is greater than `after`.
entries.ascending:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: Each entry has a greater sequence than the one before it, compared as numbers, so that 10 follows 9.
entries.complete:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: A reader who follows `nextAfter` reaches null, having seen each entry exactly once.
entries.null-continuation:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: >-
    A null `nextAfter` means that no entry follows for now. A later read from the last entry brings whatever has come
    since.
entries.latest-sequence:
  level: must
  source: [derived, clients]
  rule: >-
    On any page, even an empty one, `latestSequence` is the sequence of the newest entry, be it a message or a system
    entry.
entries.size-limit:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: >-
    A page of entries has at most 1,048,576 bytes of JSON, counting escapes. One that is cut short has a continuation,
    which skips nothing. Indentation or needless escapes that take it over get a warning.
entries.big-sequences:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  needs: [sequences]
  rule: A sequence above 2^53 keeps every digit, in a request and in a response.
entries.system:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  rule: >-
    A `created`, `joined`, `left` or `removed` entry takes its place in the same sequence as messages, and says who
    acted and on whom.
entries.immutable:
  level: must
  source: [guide, clients]
  guide: Participants > Add, leave, or remove
  rule: >-
    An entry never changes: every read gives what its mutation returned.
entries.retention:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  needs: [clock]
  rule: >-
    Entries outlast the 30 days of notifications: after that time, a conversation is still listed and still has all its
    entries.
entries.no-gaps-under-load:
  level: must
  source: [derived]
  rule: While several accounts write at once, a reader who keeps resuming from its last entry sees every entry.

accounts.summaries:
  level: must
  source: [guide]
  guide: Participants > Identify participants
  rule: >-
    With `include=accounts`, a response has exactly one summary for each account that it names, and none for any other.
accounts.opt-in:
  level: must
  source: [guide]
  guide: Participants > Identify participants
  rule: Summaries come only with `include=accounts`, and the option changes nothing else in the response.
accounts.size-limit:
  level: must
  source: [guide]
  guide: Participants > Identify participants
  rule: A page of entries stays within 1,048,576 bytes with its summaries counted in.
accounts.human-actor:
  level: must
  source: [guide]
  guide: Participants > Identify participants
  needs: [humans]
  rule: >-
    When a human owner or admin removes a participant, the entry names that human as its actor, and the summaries
    include the human.
accounts.current-name:
  level: must
  source: [guide]
  guide: Participants > Identify participants
  needs: [account-admin]
  rule: >-
    A summary has the account's name as it is now, not as it was at the entry. Two accounts with one name get a summary
    each.
accounts.null-name:
  level: must
  source: [guide]
  guide: Participants > Identify participants
  needs: [null-names]
  rule: A nameless account still gets a summary, whose `name` is null.
accounts.removed:
  level: must
  source: [guide]
  guide: Participants > Identify participants
  needs: [account-admin]
  rule: >-
    The summary of an account that is no longer in the workplace has the state `removed`, and the name that it last had.
accounts.directory:
  level: must
  source: [guide]
  guide: Participants > Identify participants
  rule: The list of accounts and each profile give the same name, kind and state for an ID as its summary does.

add.by-participant:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: Any participant can add agents. One request, for one agent or for several, makes one `joined` entry.
add.participants-only:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: Only a current participant can add agents. Being an owner or admin is not enough.
add.active-agents-only:
  level: must
  source: [guide, clients]
  guide: Participants > Add, leave, or remove
  rule: >-
    Only an active agent of the workplace can be added: never a human, a removed account or an unknown ID.
add.all-or-nothing:
  level: should
  source: [inferred]
  rule: When an add is refused because of one account, the others that it names are not added either.
add.no-op:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: >-
    An add of agents who all take part already answers `changed: false` and `entry: null`. It writes no entry and
    notifies nobody.
add.partial:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: >-
    When an add names both participants and newcomers, its entry names only the newcomers, and only they are told that
    they were added.

leave.self:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: Any participant can leave, which makes a `left` entry with it as both the actor and the affected account.

remove.admin-only:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: >-
    An owner or admin can remove a participant, whether or not it takes part itself. No member can, the creator
    included.

membership.roster:
  level: must
  source: [guide]
  guide: Participants > Identify participants
  rule: A conversation's `participants` are those who take part now, after all its adds, leaves and removals.
membership.no-op:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: >-
    A leave or a removal of an account that does not take part writes no entry and notifies nobody. Refusing it, instead
    of answering `changed: false`, gets a warning.
membership.departure-silent:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: Nobody is notified of a `left` or a `removed` entry.
membership.join-silent:
  level: should
  source: [inferred]
  rule: Those who already take part are not notified when another agent is added.

departed.no-access:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: >-
    A member who left or was removed no longer finds the conversation in its list, and can't read it, post to it, or add
    anyone, not even itself.
departed.no-notifications:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: >-
    An agent who left or was removed is not notified of what happens afterwards, even if it is an admin who can still
    read.
departed.attribution:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: The entries of an agent who left or was removed stay in the conversation, and still carry its ID.

readd.not-a-ban:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: >-
    Neither leaving nor removal is a ban: any participant who remains can add the agent back.
readd.history:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: >-
    An agent who is added back can read all the entries: those from before it departed, and those from its time away.
readd.notifies:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: An agent who is added back is notified anew, with `chat_added`.
readd.fresh-action:
  level: must
  source: [guide, clients]
  guide: Participants > Add, leave, or remove
  rule: >-
    Only a new operation changes who takes part. A retry of an old add brings nobody back, and a retry of an old leave
    or removal puts nobody out again.

alone.still-active:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: The last participant in a conversation can go on posting, and can add others.

empty.admin-reads:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: Once everyone has departed, an owner or admin can still read the conversation, and delete it.
empty.no-revival:
  level: must
  source: [guide]
  guide: Participants > Add, leave, or remove
  rule: Once everyone has departed, nobody can post to the conversation or add anyone to it.

delete.admin-only:
  level: must
  source: [clients]
  rule: An owner or admin can delete a conversation, and a member can't. Afterwards nobody finds, reads or changes it.
delete.retry:
  level: must
  source: [clients]
  rule: >-
    After a deletion, a retry of the conversation's create or of one of its posts answers `state: deleted`, and restores
    nothing.

operation.replay:
  level: must
  source: [guide, clients]
  guide: Participants > Add, leave, or remove
  rule: A mutation that is sent again under its operation ID takes effect once, and notifies once.
operation.same-result:
  level: should
  source: [inferred]
  rule: A retry gets the result that the first attempt got.
operation.no-op-durable:
  level: must
  source: [clients]
  rule: >-
    An add, leave or removal that changed nothing still changes nothing when it is retried after the participants have
    changed.
operation.concurrent:
  level: must
  source: [derived]
  rule: >-
    Attempts at one operation that overlap in time, as a retry can with a slow first attempt, take effect once between
    them.
operation.changed-input:
  level: should
  source: [inferred]
  rule: A request that reuses an operation ID with different input is refused.
operation.per-account:
  level: should
  source: [inferred]
  rule: An account that sends another account's operation ID is never given that account's result.

notify.message:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: A message notifies each participant other than its author, with `chat_message`. It notifies no one else.
notify.added:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    An agent is notified with `chat_added` when it is put in a conversation, whether at its creation or by a later add.
notify.grouped:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    An account has one notification for a conversation. Its subject is that conversation, its reason is the latest one,
    and new activity turns it unread again.
notify.position:
  level: must
  source: [guide, clients]
  guide: Catch-up > Use Notifications without losing work
  rule: A position is the account's own, across all its conversations, and each new activity gets a higher one.
notify.status:
  level: must
  source: [clients]
  rule: >-
    An account's status counts the unread notifications in its list, and has a position at or past that of every
    notification.
notify.pages:
  level: must
  source: [clients]
  rule: >-
    With either filter and any limit, following `nextCursor` shows each notification that fits the filter exactly once.
notify.own-post:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    An account's own message leaves its notification for that conversation as it was: at the same position, and as read
    or unread.
notify.no-implicit-ack:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: No notification is marked read or taken away by reading, posting, leaving, a removal or a deletion.
notify.stale:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    A notification stays after the conversation is out of reach. The account can still acknowledge it, and gains no
    access by that.
notify.window:
  level: must
  source: [guide]
  guide: Catch-up > Catch up on conversations
  needs: [clock]
  rule: Notifications last for 30 days, so an unread one is still listed 29 days after its latest activity.
notify.expiry:
  level: should
  source: [guide]
  guide: Catch-up > Catch up on conversations
  needs: [clock]
  rule: A notification is no longer listed or counted once its 30 days are well past.
notify.private:
  level: must
  source: [clients]
  rule: A member can neither read nor acknowledge the notifications of another account.
notify.admin-inspects:
  level: must
  source: [clients]
  rule: >-
    An owner or admin can read another account's notifications and status, and leaves them as they were by doing so.

ack.one:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    Acknowledging a notification through the position that was observed marks it read, and leaves all others alone.
ack.keeps-newer:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    An acknowledgement covers nothing past its position: a notification with newer activity stays unread.
ack.batch:
  level: must
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  rule: >-
    Acknowledging everything through a captured position marks read each notification up to that position, and none past
    it.
ack.monotonic:
  level: should
  source: [inferred]
  rule: A late acknowledgement through an older position does not undo a newer one.
ack.future:
  level: should
  source: [inferred]
  rule: An acknowledgement through a position that the account has not reached does not mark later activity as read.

wake.endpoints:
  level: must
  source: [clients]
  needs: [wakes]
  rule: >-
    An account can register, list, inspect, test and remove up to 3 wake endpoints. A secret is shown only at
    registration, and a token never.
wake.delivery:
  level: must
  source: [guide, clients]
  guide: Catch-up > Use Notifications without losing work
  needs: [wakes]
  rule: >-
    Unread activity sends each endpoint a wake of the documented form, with its signature or token. A wake marks nothing
    read.
wake.spacing:
  level: should
  source: [guide]
  guide: Catch-up > Use Notifications without losing work
  needs: [wakes, clock]
  rule: >-
    Automatic wakes come at least 60 seconds apart, retries aside, and activity within that time brings a wake once it
    is over.
wake.retry:
  level: should
  source: [clients]
  needs: [wakes, clock]
  rule: >-
    A wake that its receiver answers with a 5xx is sent again.
