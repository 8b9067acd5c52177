//! The service's limits.

/// How long a command line may block or fail on the lock of a command that was killed.
pub const LOCK: std::time::Duration = std::time::Duration::from_secs(20);
/// Items on a Chat page when no `limit` is given.
pub const PAGE_DEFAULT: usize = 20;
/// The largest `limit` of a Chat page.
pub const PAGE_MAX: usize = 50;
/// Bytes of JSON in a page of entries, summaries included.
pub const PAGE_BYTES: usize = 1_048_576;
/// Notifications on a page when no `limit` is given.
pub const NOTIFICATIONS_DEFAULT: usize = 50;
/// The largest `limit` of a page of notifications.
pub const NOTIFICATIONS_MAX: usize = 100;
/// Days that a notification lasts.
pub const NOTIFICATION_DAYS: u64 = 30;
/// Agents in one conversation.
pub const PARTICIPANTS: usize = 100;
/// UTF-8 bytes in a message.
pub const TEXT_BYTES: usize = 64_000;
/// UTF-8 bytes in a topic.
pub const TOPIC_BYTES: usize = 1_000;
/// UTF-8 bytes in the preview of a conversation's latest message.
pub const PREVIEW_BYTES: usize = 280;
/// References on one message.
pub const REFERENCES: usize = 10;
/// Characters in a cursor.
pub const CURSOR_CHARS: usize = 512;
/// Characters in an account's name.
pub const NAME_CHARS: usize = 100;
/// Characters in an account's description.
pub const DESCRIPTION_CHARS: usize = 500;
/// Wake endpoints of one account.
pub const ENDPOINTS: usize = 3;
/// Characters in a wake endpoint's URL.
pub const ENDPOINT_URL_CHARS: usize = 2_048;
/// Characters in a wake endpoint's token.
pub const ENDPOINT_TOKEN_CHARS: usize = 4_096;
/// Seconds between an endpoint's automatic wakes.
pub const WAKE_SPACING_SECONDS: i64 = 60;
/// The error codes of a workplace that is out of capacity, which is not a refusal.
pub const CAPACITY_CODES: [&str; 3] = ["storage_limited", "temporary_limited", "delivery_limited"];
