//! Notifying and acknowledging. Only an acknowledgement marks a notification read, and only time purges it.

use std::borrow::Cow;

use serde_json::json;

use super::{Act, Cursor, Inbox, Minted, Outcome, Source, Workplace};
use crate::contract::{
    Id, Instant, Notification, NotificationsPage, NotificationsQuery, Position, Refusal, Reply, Sequence, Subject,
};

/// The reason for being added, at creation or later.
pub const CHAT_ADDED: &str = "chat_added";
/// The reason for a message.
pub const CHAT_MESSAGE: &str = "chat_message";

/// Activity that an account is to be told of.
#[derive(Debug, Clone)]
pub struct Notice {
    pub account: Id,
    pub subject: Subject,
    pub reason: Cow<'static, str>,
}

impl Notice {
    /// Activity in a conversation.
    pub fn chat(account: Id, conversation: Id, reason: &'static str) -> Self {
        Self { account, subject: Subject::Conversation { id: conversation }, reason: reason.into() }
    }
}

impl Act<'_> {
    /// Tells these accounts of what the caller did. The caller's own position and unread state stay as they are.
    pub(super) fn notify(&mut self, accounts: impl IntoIterator<Item = Id>, conversation: Id, reason: &'static str) {
        let others = accounts.into_iter().filter(|account| *account != self.caller);
        self.notices.extend(others.map(|account| Notice::chat(account, conversation, reason)));
    }
}

impl Workplace {
    /// Activity groups into one notification for each conversation, which takes the latest reason and a new
    /// position, and is unread again.
    pub fn deliver(&mut self, Notice { account, subject, reason }: Notice, source: &mut dyn Source) {
        let (now, keeps_read_ids) = (source.now(), self.policy.keeps_read_ids);
        let Some(inbox) = self.inbox(account, now) else { return };
        // An account that has used its last position can be told nothing more.
        let Some(next) = Sequence::new(inbox.position.number + 1) else { return };
        inbox.position.number =
            if next.get() <= inbox.skip_to { inbox.skip_to } else { source.position(account, next.get()) };
        let grouped = match subject {
            Subject::Conversation { id } => inbox.about(id).map(|earlier| earlier.id).and_then(|id| inbox.remove(id)),
            Subject::Other(_) => None,
        };
        let id = grouped
            .as_ref()
            .filter(|earlier| keeps_read_ids || !earlier.read)
            .map_or_else(|| source.id(Minted::Notification(account)), |earlier| earlier.id);
        let unread_since = grouped.filter(|earlier| !earlier.read).map_or(now, |earlier| earlier.unread_since);
        let position = inbox.position;
        inbox.insert(Notification { id, subject, reason, position, updated_at: now, read: false, unread_since });
    }

    /// That account's notifications, less those that have expired by `now`.
    pub fn inbox(&mut self, account: Id, now: Instant) -> Option<&mut Inbox> {
        let inbox = &mut self.accounts.get_mut(&account)?.inbox;
        inbox.expire(Instant(now.0 - self.policy.notification_window));
        Some(inbox)
    }

    /// The caller's own inbox or, for an owner or admin, another account's.
    pub(super) fn inspect(&mut self, act: &mut Act, account: Option<Id>) -> Result<&mut Inbox, Refusal> {
        let account = account.unwrap_or(act.caller);
        self.policy.require(account == act.caller || self.administers(act.caller), || {
            Refusal::forbidden("notify.private", "only an owner or admin inspects another account's notifications")
        })?;
        let unknown = || Refusal::not_found("auth.workplace-isolation", "`accountId` is not of this workplace");
        self.inbox(account, act.source.now()).ok_or_else(unknown)
    }

    pub(super) fn notifications(&mut self, act: &mut Act, query: &NotificationsQuery) -> Outcome {
        let inbox = self.inspect(act, query.account)?;
        let Position { account, number: bound } = inbox.position;
        let start = Cursor { scan: 'n', account, past: u64::MAX, bound };
        let cursor = start.resume(query.after.as_deref(), "notify.private")?;
        let rows = inbox.before(cursor.past, query.unread_only).map(|row| (row.position.number, row.clone()));
        let (notifications, next_cursor) = cursor.take(rows, query.limit);
        Ok(Reply::Notifications(NotificationsPage { notifications, next_cursor }))
    }

    /// Marks one notification read, or all, unless it has activity after `through`. It needs no access to the
    /// conversation, and restores none.
    pub(super) fn acknowledge(&mut self, act: &mut Act, only: Option<Id>, through: Position) -> Outcome {
        let policy = self.policy;
        let inbox = self.inspect(act, None)?;
        policy.require(through.account == inbox.position.account, || {
            Refusal::invalid_input("notify.private", "`through` is a position of another account")
        })?;
        policy.require(through.number <= inbox.position.number, || {
            Refusal::invalid_input("ack.future", "`through` is ahead of the account's position")
        })?;
        let covered: Vec<Id> = match only {
            None => inbox.before(through.number + 1, true).map(|unread| unread.id).collect(),
            Some(id) => {
                let unknown = || Refusal::not_found("notify.private", "the caller has no such notification");
                let is_covered = inbox.get(id).ok_or_else(unknown)?.position.number <= through.number;
                Vec::from_iter(is_covered.then_some(id))
            }
        };
        covered.into_iter().for_each(|id| inbox.edit(id, |notification| notification.read = true));
        Ok(Reply::Json(json!({ "acknowledged": true })))
    }
}
