//! The workplace as one runtime's account meets it, and what that runtime has done about each entry.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::Value;

use crate::contract::{Call, Id, Op, Position, Sequence};
use crate::evidence::abridge;
use crate::judge::field;

/// The number of a moment in the history.
pub type Tick = usize;

#[derive(Debug)]
pub struct Ledger {
    pub me: Id,
    pub conversations: Vec<Conversation>,
    /// The account's notifications, as they stand.
    pub feed: Vec<Notification>,
    /// The number of every position that the feed has had.
    pub positions: BTreeSet<u64>,
    /// The conversation and the sequence of each entry's ID.
    places: HashMap<Id, (usize, Sequence)>,
}

/// An entry that was handed to the handler.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Handed {
    pub(super) conversation: usize,
    pub(super) sequence: Sequence,
    /// Whether it is a message.
    pub is_message: bool,
    /// Whether it is another account's message.
    pub from_another: bool,
}

#[derive(Debug)]
pub struct Conversation {
    pub id: Id,
    /// Its topic in quotes, or its number.
    pub label: String,
    pub member: bool,
    /// When the account last joined or departed, unless it never took part.
    pub access_changed: Option<Tick>,
    pub entries: BTreeMap<Sequence, Entry>,
}

#[derive(Debug, Default)]
pub struct Entry {
    pub standing: Standing,
    pub posted: Tick,
    /// The first position that covers it.
    pub position: Option<u64>,
    /// Whether its notification went away by no act of the runtime's.
    pub unannounced: bool,
    pub acknowledged: bool,
    /// Whether the runtime has found its conversation unreadable since it came.
    pub withheld: bool,
    /// The latest success of the handler on it.
    pub work: Option<Work>,
    /// Whether its loss has been reported.
    pub written_off: bool,
}

/// What an entry is to the runtime.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    System,
    Own,
    /// Another's message, from before its first join.
    Earlier,
    /// Another's message, which notified it.
    Notified,
    /// Another's message, from its time away.
    Missed,
}

#[derive(Debug, Clone, Copy)]
pub struct Work {
    pub tick: Tick,
    pub round: usize,
    /// Whether the runtime was told of the success.
    pub told: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notification {
    pub id: Id,
    /// None for Mail and unknown kinds.
    pub conversation: Option<Id>,
    pub position: u64,
    pub read: bool,
}

impl Notification {
    pub fn of(row: &Value) -> Option<Self> {
        Some(Self {
            id: field(row, "id")?,
            conversation: field(&row["subject"], "id").filter(|_| row["subject"]["kind"] == "conversation"),
            position: field::<Position>(row, "position")?.number,
            read: row["read"].as_bool()?,
        })
    }
}

impl Entry {
    /// Whether it is a message that the runtime has yet to handle, if it can read it.
    pub fn owed(&self) -> bool {
        matches!(self.standing, Standing::Notified | Standing::Missed) && self.work.is_none()
    }

    pub fn is_from_another(&self) -> bool {
        !matches!(self.standing, Standing::System | Standing::Own)
    }
}

impl Conversation {
    /// Whether the account has been able to read it at every moment since then.
    pub fn readable_since(&self, tick: Tick) -> bool {
        self.member && self.access_changed < Some(tick)
    }

    /// Whether a message after that sequence has been handled.
    pub fn worked_past(&self, sequence: Sequence) -> bool {
        self.entries.range(sequence..).skip(1).any(|(_, entry)| entry.is_from_another() && entry.work.is_some())
    }

    fn set_member(&mut self, member: bool, now: Tick) {
        if self.member != member {
            (self.member, self.access_changed) = (member, Some(now));
        }
    }
}

impl Ledger {
    pub fn new(me: Id) -> Self {
        Self { me, conversations: Vec::new(), feed: Vec::new(), positions: BTreeSet::new(), places: HashMap::new() }
    }

    /// The index of the conversation with this ID.
    pub fn find(&self, id: Option<Id>) -> Option<usize> {
        self.conversations.iter().position(|conversation| Some(conversation.id) == id)
    }

    /// The entry that a runtime handed to its handler. Its sequence counts only if its ID is missing or new.
    pub fn identify(&self, handed: &Value) -> Option<Handed> {
        let by_id = field(handed, "entryId").and_then(|id| self.places.get(&id).copied());
        let by_sequence = || self.find(field(handed, "conversationId")).zip(field(handed, "sequence"));
        let (conversation, sequence) = by_id.or_else(by_sequence)?;
        let standing = self.conversations[conversation].entries.get(&sequence).map(|entry| entry.standing);
        // Only system entries come about without a result that shows them.
        let is_system = handed["kind"].as_str().is_some_and(|kind| kind != "message");
        let standing = standing.or(is_system.then_some(Standing::System))?;
        let is_message = standing != Standing::System;
        Some(Handed { conversation, sequence, is_message, from_another: is_message && standing != Standing::Own })
    }

    /// Takes in a successful call. It gives the entry that this made, unless it was a retry.
    pub fn absorb(&mut self, call: &Call, result: &Value, now: Tick) -> Option<(usize, Sequence)> {
        let me = self.me;
        let names_me = |ids: Option<&Value>| {
            ids.and_then(Value::as_array)
                .into_iter()
                .flatten()
                .any(|id| id.as_str().and_then(|id| id.parse().ok()) == Some(me))
        };
        let id = field(result, "conversationId").or_else(|| call.parsed("conversationId"))?;
        let Some(index) = self.find(Some(id)) else {
            let number = format!("conversation {}", self.conversations.len() + 1);
            let label = call.text("topic").map_or(number, |topic| format!("\"{}\"", abridge(topic, 40)));
            let member = names_me(call.input.get("accountIds"));
            let made =
                Conversation { id, label, member, access_changed: member.then_some(now), entries: BTreeMap::new() };
            self.conversations.extend((call.op == Op::Create).then_some(made));
            return None;
        };
        let conversation = &mut self.conversations[index];
        if call.op == Op::Delete {
            conversation.set_member(false, now);
        }
        let entry = &result["entry"];
        let sequence = field(entry, "sequence").filter(|sequence| !conversation.entries.contains_key(sequence))?;
        if names_me(entry.get("accountIds")) {
            conversation.set_member(entry["kind"] == "joined", now);
        }
        let standing = match (conversation.member, conversation.access_changed) {
            _ if entry["kind"] != "message" => Standing::System,
            _ if field(entry, "actorId") == Some(me) => Standing::Own,
            (true, _) => Standing::Notified,
            (false, Some(_)) => Standing::Missed,
            (false, None) => Standing::Earlier,
        };
        conversation.entries.insert(sequence, Entry { standing, posted: now, ..Entry::default() });
        self.places.extend(field(entry, "entryId").map(|id| (id, (index, sequence))));
        Some((index, sequence))
    }

    /// Takes in the account's whole feed. The runner reads it before a runtime can see any change.
    pub fn refresh(&mut self, feed: Vec<Notification>) {
        self.positions.extend(feed.iter().map(|notification| notification.position));
        for conversation in self.conversations.iter_mut().filter(|conversation| conversation.member) {
            let unread = feed.iter().find(|it| it.conversation == Some(conversation.id) && !it.read);
            for entry in conversation.entries.values_mut().filter(|entry| !entry.acknowledged) {
                match unread {
                    Some(notification) => drop(entry.position.get_or_insert(notification.position)),
                    None => entry.unannounced = true,
                }
            }
        }
        self.feed = feed;
    }

    /// An unread notification for a conversation that the account can't read.
    pub fn stale(&self) -> Option<&Conversation> {
        let unread = self.feed.iter().filter(|notification| !notification.read);
        let mut subjects = unread.filter_map(|notification| self.find(notification.conversation));
        subjects.find_map(|index| Some(&self.conversations[index]).filter(|conversation| !conversation.member))
    }

    /// Whether a Mail or unknown notification is unread.
    pub fn has_foreign(&self) -> bool {
        self.feed.iter().any(|notification| notification.conversation.is_none() && !notification.read)
    }
}
