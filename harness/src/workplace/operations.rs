//! Retries. An account's operation has one effect however often it is sent, and a no-op stays one.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::{Outcome, Workplace, conversation::unseen};
use crate::contract::{Command, Id, Refusal, Reply, Sequence};

/// Enough of an operation to know it again, and to answer as the first time.
#[derive(Debug, Clone, Copy)]
pub struct Remembered {
    /// A digest of its command.
    input: u64,
    conversation: Id,
    /// The entry that it answered with, or [`Sequence::START`] for none.
    entry: Sequence,
}

impl Workplace {
    /// What a command answers if its operation has been carried out before.
    pub(super) fn replay(&self, caller: Id, command: &Command) -> Option<Outcome> {
        let first = self.accounts[&caller].operations.get(&command.operation()?)?;
        let same_input = self.policy.require(first.input == digest(command), || {
            Refusal::conflict("operation.changed-input", "this `operationId` was already used with other input")
        });
        Some(same_input.and_then(|()| self.answer_again(first, command)))
    }

    fn answer_again(&self, first: &Remembered, command: &Command) -> Outcome {
        let conversation_id = first.conversation;
        let entry = self.conversations.get(&conversation_id).and_then(|found| found.entry(first.entry)).cloned();
        match (command, self.deleted.get(&conversation_id), entry) {
            (Command::Create { .. } | Command::Post { .. }, Some(&deleted_at), _) => {
                Ok(Reply::Deleted { conversation_id, deleted_at })
            }
            (_, Some(_), _) => Err(unseen("delete.admin-only")),
            (Command::Create { .. }, ..) => Ok(Reply::Created { conversation_id, sequence: Sequence::FIRST }),
            (Command::Post { .. }, _, Some(entry)) => Ok(Reply::Posted { entry }),
            (_, _, entry) => Ok(Reply::membership(conversation_id, entry)),
        }
    }

    pub(super) fn remember(&mut self, caller: Id, command: &Command, reply: &Reply) {
        let Some(operation) = command.operation() else { return };
        let created = if let Reply::Created { conversation_id, .. } = reply { Some(*conversation_id) } else { None };
        let Some(conversation) = created.or(command.conversation()) else { return };
        let entry = reply.entry().map_or(Sequence::START, |entry| entry.sequence);
        self.accounts[&caller].operations.insert(operation, Remembered { input: digest(command), conversation, entry });
        self.stored_bytes += size_of::<(Id, Remembered)>();
    }
}

fn digest(command: &Command) -> u64 {
    FixedState::default().hash_one(command)
}
