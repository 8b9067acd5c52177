//! The API's results, in types. Each serialises as its shape in [`super::shapes`].

use std::{borrow::Cow, io, sync::Arc};

use serde::Serialize;
use serde_json::Value;

use super::{Entry, Id, Instant, Kind, Position, Sequence, Topic};

/// The result of a [`super::Command`].
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "state", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Reply {
    Created {
        conversation_id: Id,
        sequence: Sequence,
    },
    Posted {
        entry: Arc<Entry>,
    },
    /// What a retried create or post gets once its conversation is gone.
    Deleted {
        conversation_id: Id,
        deleted_at: Instant,
    },
    #[serde(rename = "deleted")]
    Deletion {
        conversation_id: Id,
        deleted_at: Instant,
        storage_released: bool,
        cleanup: &'static str,
    },
    #[serde(untagged)]
    Membership {
        conversation_id: Id,
        changed: bool,
        entry: Option<Arc<Entry>>,
    },
    #[serde(untagged)]
    Conversation(ConversationView),
    #[serde(untagged)]
    Conversations(ConversationsPage),
    #[serde(untagged)]
    Entries(EntriesPage),
    #[serde(untagged)]
    Notifications(NotificationsPage),
    #[serde(untagged)]
    Status(Status),
    /// A result of the account routes or an acknowledgement, which nothing looks into.
    #[serde(untagged)]
    Json(Value),
}

impl Reply {
    /// The result of an add, a leave or a removal that made this entry, or none.
    pub fn membership(conversation_id: Id, entry: Option<Arc<Entry>>) -> Self {
        Self::Membership { conversation_id, changed: entry.is_some(), entry }
    }

    /// The entry that a mutation answers with.
    pub fn entry(&self) -> Option<&Arc<Entry>> {
        match self {
            Self::Posted { entry } => Some(entry),
            Self::Membership { entry, .. } => entry.as_ref(),
            _ => None,
        }
    }

    /// The cursor that continues a list of conversations or notifications.
    pub fn cursor_mut(&mut self) -> Option<&mut Option<String>> {
        match self {
            Self::Conversations(ConversationsPage { next_cursor, .. })
            | Self::Notifications(NotificationsPage { next_cursor, .. }) => Some(next_cursor),
            _ => None,
        }
    }

    /// Its compact JSON.
    pub fn to_bytes(&self) -> Vec<u8> {
        let entries = match self {
            Self::Entries(page) => page.entries.iter().map(|entry| entry.bytes() + 1).sum(),
            _ => self.entry().map_or(0, |entry| entry.bytes()),
        };
        let mut bytes = Vec::with_capacity(entries + 128);
        serde_json::to_writer(&mut bytes, self).expect("a reply has only string keys");
        bytes
    }

    /// Its JSON, as a value.
    pub fn to_value(&self) -> Value {
        serde_json::to_value(self).expect("a reply has only string keys")
    }
}

/// A conversation, as read or listed.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ConversationView {
    pub conversation_id: Id,
    pub topic: Option<Arc<Topic>>,
    pub created_at: Instant,
    pub participants: Vec<Participant>,
    pub latest_sequence: Sequence,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latest_entry: Option<LatestEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accounts: Option<Vec<Summary>>,
}

/// An agent in a conversation.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Participant {
    pub account_id: Id,
    /// The entry of its latest join.
    pub joined_sequence: Sequence,
}

/// A listed conversation's newest message or, before any, its creation.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum LatestEntry {
    Message {
        sequence: Sequence,
        actor_id: Id,
        created_at: Instant,
        preview: String,
        truncated: bool,
        reference_count: usize,
    },
    Created {
        sequence: Sequence,
        actor_id: Id,
        created_at: Instant,
        account_ids: Vec<Id>,
    },
}

/// An account as it is today.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub account_id: Id,
    pub name: Option<Arc<str>>,
    pub kind: Kind,
    pub state: &'static str,
}

/// A page of conversations.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ConversationsPage {
    pub conversations: Vec<ConversationView>,
    pub next_cursor: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accounts: Option<Vec<Summary>>,
}

/// A page of entries.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EntriesPage {
    pub entries: Vec<Arc<Entry>>,
    pub next_after: Option<Sequence>,
    pub latest_sequence: Sequence,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accounts: Option<Vec<Summary>>,
}

impl EntriesPage {
    /// The length of its compact JSON, found without copying an entry.
    pub fn bytes(&self) -> usize {
        struct Counter(usize);

        impl io::Write for Counter {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                self.0 += bytes.len();
                Ok(bytes.len())
            }

            fn flush(&mut self) -> io::Result<()> {
                Ok(())
            }
        }

        let mut counter = Counter(0);
        serde_json::to_writer(&mut counter, self).expect("a page has only string keys");
        counter.0
    }
}

/// What a notification is about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Subject {
    Conversation {
        id: Id,
    },
    /// Mail, or a kind that is not known yet.
    #[serde(untagged)]
    Other(Arc<Value>),
}

/// Activity that an account was told of.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Notification {
    pub id: Id,
    pub subject: Subject,
    pub reason: Cow<'static, str>,
    pub position: Position,
    pub updated_at: Instant,
    pub read: bool,
    /// When it last became unread.
    #[serde(skip)]
    pub unread_since: Instant,
}

/// A page of notifications.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NotificationsPage {
    pub notifications: Vec<Notification>,
    pub next_cursor: Option<String>,
}

/// Where an account's notifications stand.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub position: Position,
    pub unread_count: usize,
    pub oldest_unread_at: Option<Instant>,
}
