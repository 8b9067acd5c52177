//! The world as it was seen at one moment, and how two such pictures differ.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{differs, field, quote};
use crate::contract::{Id, Position};

/// An account's notifications for the scenario's conversations, by conversation.
pub type Inbox = BTreeMap<Id, Value>;

/// What could be seen of a scenario's workplaces.
#[derive(Debug, Default)]
pub struct Picture {
    /// Each conversation that an admin sees, with its participants.
    pub conversations: BTreeMap<Id, Value>,
    /// The entries of the newest conversations.
    pub entries: BTreeMap<Id, Value>,
    /// The notifications of each account, by handle.
    pub inboxes: BTreeMap<String, Inbox>,
}

/// The conversation that a notification is about, if it is about one.
pub fn conversation_of(notification: &Value) -> Option<Id> {
    field(&notification["subject"], "id").filter(|_| notification["subject"]["kind"] == "conversation")
}

fn number(holder: &Value) -> Option<u64> {
    field::<Position>(holder, "position").map(|position| position.number)
}

fn describe(notification: &Value) -> String {
    let state = if notification["read"] == true { "read" } else { "unread" };
    let reason = notification["reason"].as_str().unwrap_or_default();
    format!("{state} {reason} at position {}", number(notification).unwrap_or_default())
}

/// Each method looks from this picture to a later one, and says what is wrong, if anything is.
impl Picture {
    fn inbox(&self, handle: &str) -> impl Iterator<Item = (&Id, &Value)> {
        self.inboxes.get(handle).into_iter().flatten()
    }

    fn notification(&self, handle: &str, conversation: &Id) -> Option<&Value> {
        self.inboxes.get(handle)?.get(conversation)
    }

    /// The account's notifications that show new activity.
    fn news<'a>(&'a self, later: &'a Self, handle: &'a str) -> impl Iterator<Item = (&'a Id, &'a Value)> {
        later.inbox(handle).filter(move |(conversation, now)| {
            self.notification(handle, conversation)
                .is_none_or(|was| number(now) > number(was) || (was["read"] == true && now["read"] == false))
        })
    }

    /// The account must have new, unread activity with this reason, in this conversation if one is given.
    pub fn unnotified(&self, later: &Self, handle: &str, conversation: Option<Id>, reason: &str) -> Option<String> {
        let concerned = |id: &Id| conversation.is_none_or(|conversation| conversation == *id);
        let mut news = self.news(later, handle).filter(|(id, _)| concerned(id));
        if news.any(|(_, now)| now["read"] == false && now["reason"] == reason) {
            return None;
        }
        let state = |picture: &Self| {
            let found = picture.inbox(handle).find(|(id, _)| concerned(id));
            found.map_or_else(|| "no notification".to_owned(), |(_, notification)| describe(notification))
        };
        Some(format!(
            "{handle}: expected a new, unread {reason}; had {} before, and has {} now",
            state(self),
            state(later)
        ))
    }

    /// The account must have no new activity.
    pub fn notified(&self, later: &Self, handle: &str) -> Option<String> {
        let (conversation, now) = self.news(later, handle).next()?;
        let was = self.notification(handle, conversation).map_or_else(|| "none".to_owned(), describe);
        Some(format!(
            "{handle}: expected no new notification, got {} for {conversation} (before: {was})",
            describe(now)
        ))
    }

    /// The account's notifications must be as they were.
    pub fn disturbed(&self, later: &Self, handle: &str) -> Option<String> {
        self.inbox(handle).find_map(|(conversation, was)| {
            let now = later.notification(handle, conversation);
            let kept = now.is_some_and(|now| ["position", "read", "reason"].iter().all(|name| now[name] == was[name]));
            let now = now.map_or_else(|| "gone".to_owned(), describe);
            (!kept).then(|| {
                format!("{handle}: the notification for {conversation} was {}, and is now {now}", describe(was))
            })
        })
    }

    /// Nothing must have changed.
    pub fn changed(&self, later: &Self) -> Option<String> {
        let between = |before: &BTreeMap<Id, Value>, after: &BTreeMap<Id, Value>| {
            before.keys().chain(after.keys()).find_map(|id| match (before.get(id), after.get(id)) {
                (Some(was), Some(now)) => differs(was, now).map(|how| format!("conversation {id} changed; {how}")),
                (Some(_), None) => Some(format!("conversation {id} is gone")),
                (None, _) => Some(format!("conversation {id} appeared")),
            })
        };
        let inboxes =
            || self.inboxes.keys().find_map(|it| self.notified(later, it).or_else(|| self.disturbed(later, it)));
        let change = between(&self.entries, &later.entries)
            .or_else(|| between(&self.conversations, &later.conversations))
            .or_else(inboxes)?;
        Some(format!("expected no effect, but {change}"))
    }
}

/// How a status fails to fit the account's whole list, as read just before it and just after.
/// Mail may arrive meanwhile, so the count need only lie between the two.
pub fn status_disagrees(before: &[Value], status: &Value, after: &[Value]) -> Option<String> {
    let unread = |list: &[Value]| list.iter().filter(|notification| notification["read"] == false).count();
    let (first, second) = (unread(before), unread(after));
    let count = status["unreadCount"].as_f64()? as usize;
    if !(first.min(second)..=first.max(second)).contains(&count) {
        return Some(format!("unreadCount: expected {second}, as in the list, got {count}"));
    }
    if status["oldestUnreadAt"].is_null() != (count == 0) {
        return Some(format!("oldestUnreadAt is {}, but unreadCount is {count}", quote(&status["oldestUnreadAt"])));
    }
    let (position, newest) = (number(status)?, before.iter().filter_map(number).max()?);
    (position < newest).then(|| format!("position: expected at least {newest}, that of a notification, got {position}"))
}
