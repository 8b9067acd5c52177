//! The entries that a server has shown to exist, and since when.

use std::collections::{BTreeMap, HashMap};
use std::ops::Bound;

use serde_json::Value;

use super::Seen;
use crate::contract::{Id, Sequence};
use crate::evidence::Exchange;
use crate::judge::{field, matching};

#[derive(Debug, Default)]
pub(super) struct History {
    conversations: HashMap<Id, BTreeMap<Sequence, Known>>,
}

#[derive(Debug)]
struct Known {
    /// When the first response that showed it ended.
    since: u64,
    /// Null until it has been seen whole.
    entry: Value,
}

impl History {
    /// A create shows that entry 1 exists.
    pub(super) fn created(&mut self, result: &Value, exchange: &Exchange) {
        if let Some(conversation) = field(result, "conversationId") {
            let entries = self.conversations.entry(conversation).or_default();
            entries.entry(Sequence::FIRST).or_insert(Known { since: exchange.ended, entry: Value::Null });
        }
    }

    /// A mutation returned this entry, which must come after all that was there before.
    pub(super) fn returned(&mut self, seen: &mut Seen<'_>, entry: &Value, repeated: bool) {
        let Some((conversation, sequence)) = field(entry, "conversationId").zip(field(entry, "sequence")) else {
            return;
        };
        let newest = self.before(seen.exchange, conversation, Sequence::START).next_back();
        let entries = self.conversations.entry(conversation).or_default();
        match entries.get(&sequence) {
            Some(_) if repeated => {}
            Some(known) if field::<Id>(&known.entry, "entryId") != field(entry, "entryId") => {
                seen.breaks("entries.ascending", format!("a new entry got sequence {sequence}, which another one has"));
            }
            _ => {
                if let Some(newest) = newest.filter(|newest| seen.alone && !repeated && sequence < *newest) {
                    seen.breaks(
                        "entries.ascending",
                        format!("a new entry got sequence {sequence}, after one had {newest}"),
                    );
                }
                self.shown(seen, conversation, sequence, entry);
            }
        }
    }

    /// A response showed this entry, which must read as it did before.
    pub(super) fn shown(&mut self, seen: &mut Seen<'_>, conversation: Id, sequence: Sequence, entry: &Value) {
        let entries = self.conversations.entry(conversation).or_default();
        let known = entries.entry(sequence).or_insert(Known { since: seen.exchange.ended, entry: Value::Null });
        if known.entry.is_null() {
            known.entry = entry.clone();
        } else if let Some(how) = matching::differs(&known.entry, entry) {
            seen.breaks("entries.immutable", format!("entry {sequence} does not read as it did before; {how}"));
        }
    }

    /// The sequences after `after` that were known to exist when this exchange began.
    pub(super) fn before(
        &self,
        exchange: &Exchange,
        conversation: Id,
        after: Sequence,
    ) -> impl DoubleEndedIterator<Item = Sequence> {
        let known = self.conversations.get(&conversation).into_iter();
        known
            .flat_map(move |entries| entries.range((Bound::Excluded(after), Bound::Unbounded)))
            .filter(|(_, known)| known.since <= exchange.started)
            .map(|(sequence, _)| *sequence)
    }
}
