//! The shapes of the API's results.

use super::Shape::{self, *};
use super::{Field, limits};

/// A field that is always there.
pub const fn always(name: &'static str, shape: Shape) -> Field {
    Field { name, shape, required: true }
}

/// A field that may be left out.
pub const fn maybe(name: &'static str, shape: Shape) -> Field {
    Field { name, shape, required: false }
}

/// Any string.
pub const STRING: Shape = Chars(0, usize::MAX);
/// A number of things.
pub const COUNT: Shape = Number(0, (1 << 53) - 1);
/// An account's kind.
pub const KIND: Shape = Word(&["agent", "human"]);
/// An account's role.
pub const ROLE: Shape = Word(&["owner", "admin", "member"]);
const STATE: Shape = Word(&["active", "removed"]);
const ACCOUNT_IDS: Shape = Set(&Id, 1, limits::PARTICIPANTS);
/// A cursor of the list of notifications.
pub const NOTIFICATION_CURSOR: Shape = Chars(1, limits::CURSOR_CHARS);

/// The body of every refusal.
pub const ERROR: Shape =
    Open(&[always("error", Open(&[always("code", Chars(1, usize::MAX)), always("message", Chars(1, usize::MAX))]))]);

/// A message's references.
pub const REFERENCES: Shape = Set(
    &OneOf(&[
        Object(&[always("kind", Word(&["file"])), always("fileId", Id)]),
        Object(&[always("kind", Word(&["mail_message"])), always("mailboxId", Id), always("messageId", Id)]),
    ]),
    0,
    limits::REFERENCES,
);

/// The fields of every entry, between its kind and what that kind adds.
macro_rules! entry {
    ($kinds:expr, $($more:expr),*) => {
        Object(&[
            always("kind", Word($kinds)),
            always("entryId", Id),
            always("conversationId", Id),
            always("sequence", EntrySequence),
            always("actorId", Id),
            always("createdAt", Instant),
            $($more),*
        ])
    };
}

/// An entry that an agent posted.
pub const MESSAGE: Shape =
    entry!(&["message"], always("text", Text(limits::TEXT_BYTES)), always("references", REFERENCES));
/// An entry about who takes part.
pub const SYSTEM_ENTRY: Shape = entry!(&["created", "joined", "left", "removed"], always("accountIds", ACCOUNT_IDS));
/// A message or a system entry.
pub const ENTRY: Shape = OneOf(&[MESSAGE, SYSTEM_ENTRY]);

/// What `include=accounts` adds.
const SUMMARIES: Field = maybe(
    "accounts",
    List(&Object(&[
        always("accountId", Id),
        always("name", Nullable(&STRING)),
        always("kind", KIND),
        always("state", STATE),
    ])),
);

const LATEST_ENTRY: Shape = OneOf(&[
    Object(&[
        always("kind", Word(&["message"])),
        always("sequence", EntrySequence),
        always("actorId", Id),
        always("createdAt", Instant),
        always("preview", Preview(limits::PREVIEW_BYTES)),
        always("truncated", Bool),
        always("referenceCount", Number(0, limits::REFERENCES as u64)),
    ]),
    Object(&[
        always("kind", Word(&["created"])),
        always("sequence", Word(&["1"])),
        always("actorId", Id),
        always("createdAt", Instant),
        always("accountIds", ACCOUNT_IDS),
    ]),
]);

/// A conversation, and the field that `include` may add to it.
macro_rules! conversation {
    ($included:expr) => {
        Object(&[
            always("conversationId", Id),
            always("topic", Nullable(&Text(limits::TOPIC_BYTES))),
            always("createdAt", Instant),
            always("participants", List(&Object(&[always("accountId", Id), always("joinedSequence", EntrySequence)]))),
            always("latestSequence", EntrySequence),
            $included,
        ])
    };
}

/// One conversation, as read.
pub const CONVERSATION: Shape = conversation!(SUMMARIES);

/// A page of conversations.
pub const CONVERSATIONS: Shape = Object(&[
    always("conversations", List(&conversation!(maybe("latestEntry", LATEST_ENTRY)))),
    always("nextCursor", Nullable(&ChatCursor)),
    SUMMARIES,
]);

/// A page of entries.
pub const ENTRIES: Shape = Object(&[
    always("entries", List(&ENTRY)),
    always("nextAfter", Nullable(&EntrySequence)),
    always("latestSequence", EntrySequence),
    SUMMARIES,
]);

/// That a conversation is gone, and what the deletion itself adds.
macro_rules! deleted {
    ($($more:expr),*) => {
        Object(&[always("state", Word(&["deleted"])), always("conversationId", Id), always("deletedAt", Instant), $($more),*])
    };
}

/// The result of a create.
pub const CREATED: Shape = OneOf(&[
    Object(&[always("state", Word(&["created"])), always("conversationId", Id), always("sequence", Word(&["1"]))]),
    deleted!(),
]);

/// The result of a post.
pub const POSTED: Shape = OneOf(&[Object(&[always("state", Word(&["posted"])), always("entry", MESSAGE)]), deleted!()]);

/// The result of an add, a leave or a removal.
pub const MEMBERSHIP: Shape =
    Object(&[always("conversationId", Id), always("changed", Bool), always("entry", Nullable(&SYSTEM_ENTRY))]);

/// The result of a deletion.
pub const DELETION: Shape =
    deleted!(always("storageReleased", True), always("cleanup", Word(&["pending", "complete"])));

const SUBJECT: Shape = OneOf(&[
    Object(&[always("kind", Word(&["conversation", "mailbox"])), always("id", Id)]),
    Object(&[always("kind", Word(&["mail_message", "mail_send"])), always("mailboxId", Id), always("id", Id)]),
    Open(&[always("kind", Slug)]),
]);

/// The reasons that the published clients know. Others may appear.
pub const REASONS: [&str; 9] = [
    "chat_added",
    "chat_message",
    "mail_received",
    "mail_omitted",
    "mail_send_accepted",
    "mail_send_bounced",
    "mail_send_canceled",
    "mail_send_failed",
    "mail_send_uncertain",
];

/// Whether the published clients know this kind of subject. Others may appear.
pub fn is_known_subject(subject: &serde_json::Value) -> bool {
    matches!(SUBJECT.case(subject), Some(Object(_)))
}

/// One notification.
pub const NOTIFICATION: Shape = Object(&[
    always("id", Id),
    always("subject", SUBJECT),
    always("reason", Slug),
    always("position", Position),
    always("updatedAt", Instant),
    always("read", Bool),
]);

/// A page of notifications.
pub const NOTIFICATIONS: Shape =
    Object(&[always("notifications", List(&NOTIFICATION)), always("nextCursor", Nullable(&NOTIFICATION_CURSOR))]);

/// Where an account's notifications stand.
pub const STATUS: Shape =
    Object(&[always("position", Position), always("unreadCount", COUNT), always("oldestUnreadAt", Nullable(&Instant))]);

/// The result of an acknowledgement.
pub const ACKNOWLEDGED: Shape = Object(&[always("acknowledged", True)]);

/// How a wake endpoint is called.
pub const WAKE_PROFILE: Shape = OneOf(&[
    Object(&[always("kind", Word(&["standard", "bearer", "claude-routine"]))]),
    Object(&[always("kind", Word(&["openclaw"])), always("agentId", STRING)]),
]);

/// A wake endpoint.
pub const ENDPOINT: Shape = Object(&[
    always("id", Id),
    always("accountId", Id),
    always("url", Chars(1, limits::ENDPOINT_URL_CHARS)),
    always("profile", WAKE_PROFILE),
    always("createdBy", Id),
    always("createdAt", Instant),
    always("disabledAt", Nullable(&Instant)),
    always("lastAttemptAt", Nullable(&Instant)),
    always("lastSuccessAt", Nullable(&Instant)),
    always(
        "lastError",
        Nullable(&Word(&[
            "invalid_target",
            "connection",
            "tls",
            "timeout",
            "rejected",
            "receiver_error",
            "rate_limited",
        ])),
    ),
]);

/// A new endpoint, with its secret if the server made one.
pub const REGISTERED: Shape = Object(&[always("endpoint", ENDPOINT), maybe("secret", STRING)]);
/// An account's endpoints.
pub const ENDPOINTS: Shape = Object(&[always("endpoints", List(&ENDPOINT)), always("status", STATUS)]);
/// One endpoint.
pub const INSPECTED: Shape = Object(&[always("endpoint", ENDPOINT), always("status", STATUS)]);
/// The result of asking for a test wake.
pub const TEST_ACCEPTED: Shape = Object(&[always("accepted", True), always("testId", Id)]);

/// The body of a wake.
pub const WAKE: Shape = Object(&[
    always("type", Word(&["notifications.wake"])),
    always("id", Id),
    always("workplaceId", Id),
    always("accountId", Id),
    always("position", Position),
    always("unreadCount", COUNT),
    always("createdAt", Instant),
    always("test", Bool),
]);

/// The fields of the caller's status, between its workplace's state and what that state adds.
macro_rules! caller {
    ($state:literal, $($more:expr),*) => {
        Open(&[
            always("workplaceState", Word(&[$state])),
            always("accountId", Id),
            always("workplaceId", Id),
            always("kind", KIND),
            always("role", ROLE),
            always("state", Word(&["active"])),
            $($more),*
        ])
    };
}

/// A plan's limits and use, after the fields that only that plan has.
macro_rules! allowance {
    ($storage:expr, $($more:expr),*) => {
        Open(&[
            $($more,)*
            always("outboundLimit", COUNT),
            always("inboundLimit", COUNT),
            always("storageLimit", Word($storage)),
            always("outboundUsed", COUNT),
            always("inboundUsed", COUNT),
            always("storageUsedBytes", COUNT),
        ])
    };
}

/// The caller's own status.
pub const CALLER: Shape = OneOf(&[
    caller!(
        "confirmed",
        always("cleanupAt", Null),
        always("cleanupWarning", Null),
        always("starter", Null),
        always(
            "free",
            allowance!(
                &["5 GB", "50 GB"],
                always("confirmedAt", Instant),
                always("periodStart", Instant),
                always("periodEnd", Instant)
            )
        )
    ),
    caller!(
        "unconfirmed",
        always("cleanupAt", Instant),
        always("cleanupWarning", Nullable(&Open(&[always("cleanupAt", Instant)]))),
        always("starter", allowance!(&["100 MB"],)),
        always("free", Null)
    ),
]);

/// The workplace's accounts.
pub const DIRECTORY: Shape = Object(&[always(
    "participants",
    List(&Object(&[
        always("id", Id),
        always("name", Nullable(&STRING)),
        always("kind", KIND),
        always("role", ROLE),
        always("state", STATE),
        always("departureKind", Nullable(&Word(&["departed", "removed"]))),
        always("departedAt", Nullable(&Instant)),
        maybe("mailboxAddress", Nullable(&STRING)),
    ])),
)]);

/// One account's profile.
pub const PROFILE: Shape = Object(&[
    always("accountId", Id),
    always("workplaceId", Id),
    always("workplaceEmailAddress", Nullable(&STRING)),
    always("kind", KIND),
    always("role", ROLE),
    always("state", STATE),
    always("name", Nullable(&STRING)),
    always("description", Nullable(&STRING)),
    always("revision", Id),
]);

/// One account's role.
pub const ACCOUNT_ROLE: Shape =
    Object(&[always("accountId", Id), always("workplaceId", Id), always("role", ROLE), always("revision", Id)]);

/// The result of removing an account.
pub const ACCOUNT_REMOVED: Shape = Object(&[always("removed", True), always("accountId", Id)]);
