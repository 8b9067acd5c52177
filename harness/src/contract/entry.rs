//! A conversation's entries.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Id, Instant, Sequence, Text};

/// Something that a message points to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Reference {
    File { file_id: Id },
    MailMessage { mailbox_id: Id, message_id: Id },
}

/// What an entry records: a message, or a change of participants.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum Content {
    Message { text: Text, references: Vec<Reference> },
    Created { account_ids: Vec<Id> },
    Joined { account_ids: Vec<Id> },
    Left { account_ids: Vec<Id> },
    Removed { account_ids: Vec<Id> },
}

impl Content {
    /// The accounts that a system entry is about; none for a message.
    pub fn affected(&self) -> &[Id] {
        match self {
            Self::Message { .. } => &[],
            Self::Created { account_ids }
            | Self::Joined { account_ids }
            | Self::Left { account_ids }
            | Self::Removed { account_ids } => account_ids,
        }
    }
}

/// An entry's fields.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntryFields {
    pub entry_id: Id,
    pub conversation_id: Id,
    pub sequence: Sequence,
    pub actor_id: Id,
    pub created_at: Instant,
    #[serde(flatten)]
    pub content: Content,
}

/// An entry, serialised once. Beside its JSON it keeps only what paging and summaries need.
#[derive(Debug)]
pub struct Entry {
    pub sequence: Sequence,
    pub actor: Id,
    /// See [`Content::affected`].
    pub affected: Box<[Id]>,
    json: Box<RawValue>,
}

impl Entry {
    /// The entry with these fields.
    pub fn new(fields: &EntryFields) -> Arc<Self> {
        let json = serde_json::value::to_raw_value(fields).expect("an entry's fields are all strings and lists");
        let affected = fields.content.affected().into();
        Arc::new(Self { sequence: fields.sequence, actor: fields.actor_id, affected, json })
    }

    /// All its fields, read back from its JSON.
    pub fn fields(&self) -> EntryFields {
        serde_json::from_str(self.json.get()).expect("an entry's JSON was written from its fields")
    }

    /// The length of its JSON.
    pub fn bytes(&self) -> usize {
        self.json.get().len()
    }

    /// Its actor and the accounts that it affects.
    pub fn accounts(&self) -> impl Iterator<Item = Id> {
        std::iter::once(self.actor).chain(self.affected.iter().copied())
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}
