//! The ways in which defects and variants run a command other than as it stands. Each puts back what it bent.

use std::sync::Arc;

use super::turn::Turn;
use crate::contract::{Command, EntriesPage, EntriesQuery, Entry, EntryFields, Id, Reply, Role};
use crate::workplace::{Conversation, Notice, Outcome};

impl Turn<'_> {
    /// Runs it without the checks that keep these requirements, if `slips`.
    pub fn run_waiving(&mut self, slips: bool, waived: &'static [&'static str]) -> Outcome {
        let policy = self.world.workplace.policy;
        if slips {
            self.world.workplace.policy.waived = waived;
        }
        let outcome = self.run();
        self.world.workplace.policy = policy;
        outcome
    }

    /// Runs it as though the caller had that role, if `slips`.
    pub fn run_as(&mut self, slips: bool, role: Role) -> Outcome {
        let real = self.role();
        self.world.workplace.accounts[&self.caller].role = if slips { role } else { real };
        let outcome = self.run();
        self.world.workplace.accounts[&self.caller].role = real;
        outcome
    }

    /// Runs it, and then `follow_up` if it succeeded and was no retry.
    pub fn run_then(&mut self, follow_up: impl FnOnce(&mut Self, &mut Reply)) -> Outcome {
        let retry = self.is_retry();
        let mut reply = self.run()?;
        if !retry {
            follow_up(self, &mut reply);
        }
        Ok(reply)
    }

    /// Runs a mutation, and changes the entry that it makes, in the conversation and in the reply.
    pub fn run_rewriting(&mut self, rewrite: impl FnOnce(&Conversation, &mut EntryFields)) -> Outcome {
        self.run_then(|turn, reply| {
            let (id, returned) = match reply {
                Reply::Created { conversation_id, .. } => (Some(*conversation_id), None),
                Reply::Posted { entry } | Reply::Membership { entry: Some(entry), .. } => {
                    (turn.command.conversation(), Some(entry))
                }
                _ => return,
            };
            let Some(conversation) = id.and_then(|id| turn.world.workplace.conversations.get_mut(&id)) else { return };
            let last = conversation.entries.len() - 1;
            let mut fields = conversation.entries[last].fields();
            rewrite(conversation, &mut fields);
            conversation.entries[last] = Entry::new(&fields);
            returned.into_iter().for_each(|returned| *returned = conversation.entries[last].clone());
        })
    }

    /// Runs a read of entries, and changes its page.
    pub fn run_paging(&mut self, change: impl FnOnce(&Self, &Conversation, EntriesQuery, &mut EntriesPage)) -> Outcome {
        let mut reply = self.run()?;
        if let (Reply::Entries(page), Command::Entries(query)) = (&mut reply, &self.command)
            && let Some(conversation) = self.conversation()
        {
            change(self, conversation, *query, page);
        }
        Ok(reply)
    }

    /// Runs a read of entries as though each one were what `view` makes of it, or were not there.
    pub fn run_viewing(&mut self, view: impl FnMut(&Arc<Entry>) -> Option<Arc<Entry>>) -> Outcome {
        let id = self.command.conversation();
        let Some(conversation) = id.and_then(|id| self.world.workplace.conversations.get_mut(&id)) else {
            return self.run();
        };
        let viewed = conversation.entries.iter().filter_map(view).collect();
        let (id, entries) = (conversation.id, std::mem::replace(&mut conversation.entries, viewed));
        let outcome = self.run();
        self.world.workplace.conversations.entry(id).and_modify(|conversation| conversation.entries = entries);
        outcome
    }

    /// Drops what is remembered of its operation.
    pub fn forget(&mut self) {
        if let Some(operation) = self.command.operation() {
            self.world.workplace.accounts[&self.caller].operations.remove(&operation);
        }
    }

    /// Also notifies these accounts of its conversation, unless one is the caller or is notified already.
    pub fn notify(&mut self, accounts: impl IntoIterator<Item = Id>, reason: &'static str) {
        let Some(conversation) = self.command.conversation() else { return };
        for account in accounts {
            if account != self.caller && self.notices.iter().all(|notice| notice.account != account) {
                self.notices.push(Notice::chat(account, conversation, reason));
            }
        }
    }

    /// Also notifies every participant of its conversation.
    pub fn notify_participants(&mut self, reason: &'static str) {
        let participants: Vec<Id> = self.conversation().into_iter().flat_map(Conversation::members).collect();
        self.notify(participants, reason);
    }

    /// Marks the caller's notification for its conversation read.
    pub fn acknowledge_conversation(&mut self) {
        let conversation = self.command.conversation();
        let inbox = self.inbox();
        if let Some(id) = conversation.and_then(|id| Some(inbox.about(id)?.id)) {
            inbox.edit(id, |notification| notification.read = true);
        }
    }
}
