//! Listing conversations, in the order of creation or of activity.

use std::{collections::BTreeMap, ops::Bound};

use super::{Conversation, Cursor, Outcome, Workplace};
use crate::contract::{
    Content, ConversationView, ConversationsPage, Id, LatestEntry, ListQuery, Reply, Sequence, limits,
};

/// Some conversations, in both orders, so that a page costs the same however many there are.
#[derive(Debug, Clone, Default)]
pub(super) struct Listing {
    by_creation: BTreeMap<u64, Id>,
    by_activity: BTreeMap<u64, Id>,
}

impl Listing {
    pub fn insert(&mut self, conversation: &Conversation) {
        self.by_creation.insert(conversation.created_stamp, conversation.id);
        self.by_activity.insert(conversation.active_stamp, conversation.id);
    }

    pub fn remove(&mut self, conversation: &Conversation) {
        self.by_creation.remove(&conversation.created_stamp);
        self.by_activity.remove(&conversation.active_stamp);
    }

    pub fn conversations(&self) -> Vec<Id> {
        self.by_creation.values().copied().collect()
    }

    fn restamp(&mut self, old: u64, new: u64) {
        if let Some(id) = self.by_activity.remove(&old) {
            self.by_activity.insert(new, id);
        }
    }
}

impl Workplace {
    /// The upper bound is fixed on the first page, and authority is checked on every page.
    pub(super) fn list(&self, caller: Id, query: &ListQuery) -> Outcome {
        let listing = if self.administers(caller) { &self.listing } else { &self.accounts[&caller].listing };
        let (scan, past) = if query.by_activity { ('a', u64::MAX) } else { ('c', 0) };
        let start = Cursor { scan, account: caller, past, bound: self.stamp };
        let cursor = start.resume(query.after.as_deref(), "list.cursor-no-authority")?;
        let row = |(stamp, id): (&u64, &Id)| (*stamp, &self.conversations[id]);
        let (rows, next_cursor) = if query.by_activity {
            cursor.take(listing.by_activity.range(..cursor.past).rev().map(row), query.limit)
        } else {
            let later = listing.by_creation.range((Bound::Excluded(cursor.past), Bound::Unbounded));
            cursor.take(later.take_while(|(stamp, _)| **stamp <= cursor.bound).map(row), query.limit)
        };
        Ok(Reply::Conversations(self.listed(&rows, query, next_cursor)))
    }

    /// The page of these conversations, with what `query` includes.
    pub fn listed(&self, rows: &[&Conversation], query: &ListQuery, next_cursor: Option<String>) -> ConversationsPage {
        let view = |row: &&Conversation| ConversationView {
            latest_entry: query.latest_entry.then(|| latest_entry(row)).flatten(),
            ..row.view()
        };
        let named = rows.iter().flat_map(|row| {
            let headline = row.entry(row.headline).filter(|_| query.latest_entry);
            row.members().chain(headline.into_iter().flat_map(|entry| entry.accounts()))
        });
        let accounts = query.summaries.then(|| self.summaries(named));
        ConversationsPage { conversations: rows.iter().map(view).collect(), next_cursor, accounts }
    }

    /// Makes a conversation the most recently active one, with that message as its latest.
    pub fn bring_forward(&mut self, id: Id, message: Sequence) {
        let Some(conversation) = self.conversations.get_mut(&id) else { return };
        conversation.headline = message;
        if conversation.active_stamp == self.stamp {
            return;
        }
        self.stamp += 1;
        let old = std::mem::replace(&mut conversation.active_stamp, self.stamp);
        self.listing.restamp(old, self.stamp);
        conversation.members().for_each(|member| self.accounts[&member].listing.restamp(old, self.stamp));
    }
}

fn latest_entry(conversation: &Conversation) -> Option<LatestEntry> {
    let entry = conversation.entry(conversation.headline)?.fields();
    let (sequence, actor_id, created_at) = (entry.sequence, entry.actor_id, entry.created_at);
    Some(match entry.content {
        Content::Message { text, references } => {
            let text = text.as_str();
            let preview = text[..text.floor_char_boundary(limits::PREVIEW_BYTES)].to_owned();
            let (truncated, reference_count) = (preview.len() < text.len(), references.len());
            LatestEntry::Message { sequence, actor_id, created_at, preview, truncated, reference_count }
        }
        system => LatestEntry::Created { sequence, actor_id, created_at, account_ids: system.affected().to_vec() },
    })
}
