//! A conversation: its life from creation to deletion, and who may see it.

use std::sync::Arc;

use super::{Act, CHAT_ADDED, Minted, Outcome, Workplace};
use crate::contract::{
    Content, ConversationView, Entry, EntryFields, Id, Instant, Participant, Refusal, Reply, Sequence, Topic,
};

/// Participants, and the entries that they made.
#[derive(Debug, Clone)]
pub struct Conversation {
    pub id: Id,
    pub topic: Option<Arc<Topic>>,
    pub created_at: Instant,
    pub participants: Vec<Participant>,
    /// Those who took part once, and don't now.
    pub departed: Vec<Id>,
    /// In ascending order. They never change, and never expire separately from the conversation.
    pub entries: Vec<Arc<Entry>>,
    /// Its newest entry of any kind.
    pub latest_sequence: Sequence,
    /// The sequence that its next entry is to have, where that is not simply the next number.
    pub skip_to: Sequence,
    /// Its newest message or, before any, its `created` entry.
    pub headline: Sequence,
    /// Its place in the order of creation.
    pub created_stamp: u64,
    /// Its place in the order of activity.
    pub(super) active_stamp: u64,
}

impl Conversation {
    /// Whether that account is a participant.
    pub fn has(&self, account: Id) -> bool {
        self.members().any(|member| member == account)
    }

    /// The participants' IDs.
    pub fn members(&self) -> impl Iterator<Item = Id> {
        self.participants.iter().map(|participant| participant.account_id)
    }

    /// The entries that are strictly greater than `sequence`.
    pub fn after(&self, sequence: Sequence) -> &[Arc<Entry>] {
        // Without gaps a sequence is its own index, which spares a search through cold memory.
        let index = usize::try_from(sequence.get()).unwrap_or(usize::MAX);
        match self.entries.get(index.wrapping_sub(1)) {
            Some(entry) if entry.sequence == sequence => &self.entries[index..],
            _ if sequence == Sequence::START => &self.entries,
            _ => &self.entries[self.entries.partition_point(|entry| entry.sequence <= sequence)..],
        }
    }

    /// The entry at `sequence`.
    pub fn entry(&self, sequence: Sequence) -> Option<&Arc<Entry>> {
        self.entries[..self.entries.len() - self.after(sequence).len()].last().filter(|last| last.sequence == sequence)
    }

    /// How it is read and listed, without what `include` adds.
    pub fn view(&self) -> ConversationView {
        ConversationView {
            conversation_id: self.id,
            topic: self.topic.clone(),
            created_at: self.created_at,
            participants: self.participants.clone(),
            latest_sequence: self.latest_sequence,
            latest_entry: None,
            accounts: None,
        }
    }
}

impl Workplace {
    /// A conversation starts with a `created` entry, and the others are told that they were added.
    pub(super) fn create(&mut self, act: &mut Act, accounts: &[Id], topic: Option<&Topic>) -> Outcome {
        self.policy.require(accounts.contains(&act.caller), || {
            Refusal::invalid_input("create.participants", "`accountIds` must include the caller")
        })?;
        self.require_active_agents(accounts, "create.participants")?;
        let id = act.source.id(Minted::Conversation);
        self.stamp += 1;
        let conversation = Conversation {
            id,
            topic: topic.cloned().map(Arc::new),
            created_at: act.source.now(),
            participants: Vec::with_capacity(accounts.len()),
            departed: Vec::new(),
            entries: Vec::new(),
            latest_sequence: Sequence::START,
            skip_to: Sequence::START,
            headline: Sequence::FIRST,
            created_stamp: self.stamp,
            active_stamp: self.stamp,
        };
        self.listing.insert(&conversation);
        self.conversations.insert(id, conversation);
        let sequence = self.append(act, id, Content::Created { account_ids: accounts.to_vec() })?.sequence;
        accounts.iter().for_each(|account| self.seat(id, *account, sequence));
        act.notify(accounts.iter().copied(), id, CHAT_ADDED);
        Ok(Reply::Created { conversation_id: id, sequence })
    }

    pub(super) fn read(&self, caller: Id, id: Id, summaries: bool) -> Outcome {
        let conversation = self.visible(caller, id, "post.participants-only")?;
        let accounts = summaries.then(|| self.summaries(conversation.members()));
        Ok(Reply::Conversation(ConversationView { accounts, ..conversation.view() }))
    }

    /// Owners and admins delete. The entries go, and notifications stay.
    pub(super) fn delete(&mut self, act: &mut Act, id: Id) -> Outcome {
        self.visible(act.caller, id, "delete.admin-only")?;
        self.policy.require(self.administers(act.caller), || {
            Refusal::forbidden("delete.admin-only", "only an owner or admin deletes a conversation")
        })?;
        let conversation = self.conversations.remove(&id).ok_or_else(|| unseen("delete.admin-only"))?;
        self.listing.remove(&conversation);
        conversation.members().for_each(|member| self.accounts[&member].listing.remove(&conversation));
        let bytes = conversation.entries.iter().map(|entry| entry.bytes()).sum();
        self.stored_bytes = self.stored_bytes.saturating_sub(bytes);
        let deleted_at = act.source.now();
        self.deleted.insert(id, deleted_at);
        Ok(Reply::Deletion { conversation_id: id, deleted_at, storage_released: true, cleanup: "complete" })
    }

    /// Owners and admins see every conversation; other agents see those that they take part in.
    /// To anyone else it does not exist: `keeps` is the requirement that says so for one who never took part.
    pub(super) fn visible(&self, caller: Id, id: Id, keeps: &'static str) -> Result<&Conversation, Refusal> {
        let gone = || unseen(if self.deleted.contains_key(&id) { "delete.admin-only" } else { "errors.status" });
        let conversation = self.conversations.get(&id).ok_or_else(gone)?;
        self.policy.require(conversation.has(caller) || self.administers(caller), || {
            unseen(if conversation.departed.contains(&caller) { "departed.no-access" } else { keeps })
        })?;
        Ok(conversation)
    }

    /// Messages and system entries share one sequence.
    pub(super) fn append(&mut self, act: &mut Act, id: Id, content: Content) -> Result<Arc<Entry>, Refusal> {
        let conversation = self.conversations.get_mut(&id).ok_or_else(|| unseen("errors.status"))?;
        let next = Sequence::new(conversation.latest_sequence.get() + 1)
            .ok_or_else(|| Refusal::other(409, "storage_limited", "this conversation has used its last sequence"))?;
        let (sequence, created_at) = match next {
            Sequence::FIRST => (next, conversation.created_at),
            _ if next <= conversation.skip_to => (conversation.skip_to, act.source.now()),
            _ => (act.source.sequence(next), act.source.now()),
        };
        let entry_id = act.source.id(Minted::Entry);
        let fields = EntryFields { entry_id, conversation_id: id, sequence, actor_id: act.caller, created_at, content };
        let entry = Entry::new(&fields);
        conversation.entries.push(entry.clone());
        conversation.latest_sequence = sequence;
        self.stored_bytes += entry.bytes();
        Ok(entry)
    }
}

/// The same answer for an unknown conversation as for a hidden one, so that it gives nothing away.
pub(super) fn unseen(keeps: &'static str) -> Refusal {
    Refusal::not_found(keeps, "there is no such conversation, or the caller has no access to it")
}
