//! Posting messages, and catching up on entries.

use std::sync::Arc;

use super::{Act, CHAT_MESSAGE, Conversation, Outcome, Workplace};
use crate::contract::{Content, EntriesPage, EntriesQuery, Entry, Id, Reference, Refusal, Reply, Text};

impl Workplace {
    /// Only participants post. A message notifies every participant but its author.
    pub(super) fn post(&mut self, act: &mut Act, id: Id, text: &Text, references: &[Reference]) -> Outcome {
        let conversation = self.visible(act.caller, id, "post.participants-only")?;
        self.policy.require(conversation.has(act.caller), || {
            let keeps = if conversation.participants.is_empty() { "empty.no-revival" } else { "post.admin-outside" };
            Refusal::forbidden(keeps, "only a participant posts")
        })?;
        let entry = self.append(act, id, Content::Message { text: text.clone(), references: references.to_vec() })?;
        self.bring_forward(id, entry.sequence);
        act.notify(self.conversations[&id].members(), id, CHAT_MESSAGE);
        Ok(Reply::Posted { entry })
    }

    /// Entries strictly greater than `after`, ascending, up to the limit or to 1 MiB of JSON.
    pub(super) fn entries(&self, caller: Id, query: EntriesQuery) -> Outcome {
        let conversation = self.visible(caller, query.conversation, "post.participants-only")?;
        let waiting = conversation.after(query.after);
        let mut count = waiting.len().min(query.limit);
        loop {
            let page = self.page(conversation, &waiting[..count], query.summaries);
            if count <= 1 || page.bytes() <= self.policy.page_bytes {
                return Ok(Reply::Entries(page));
            }
            count -= 1;
        }
    }

    /// The page of these entries. Its continuation is null only when nothing more is there.
    pub fn page(&self, conversation: &Conversation, entries: &[Arc<Entry>], summaries: bool) -> EntriesPage {
        let latest_sequence = conversation.latest_sequence;
        EntriesPage {
            entries: entries.to_vec(),
            next_after: entries.last().map(|last| last.sequence).filter(|last| *last < latest_sequence),
            latest_sequence,
            accounts: summaries.then(|| self.summaries(entries.iter().flat_map(|entry| entry.accounts()))),
        }
    }
}
