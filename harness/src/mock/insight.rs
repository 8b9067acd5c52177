//! What defects and variants ask about the command in hand.

use super::turn::Turn;
use crate::contract::{Command, Id};
use crate::workplace::Conversation;

impl Turn<'_> {
    /// The conversation that it names, if that exists.
    pub fn conversation(&self) -> Option<&Conversation> {
        self.world.workplace.conversations.get(&self.command.conversation()?)
    }

    /// Whether the caller is a participant of that conversation.
    pub fn takes_part(&self) -> bool {
        self.conversation().is_some_and(|conversation| conversation.has(self.caller))
    }

    /// Whether its operation has been carried out before.
    pub fn is_retry(&self) -> bool {
        let operations = &self.world.workplace.accounts[&self.caller].operations;
        self.command.operation().is_some_and(|operation| operations.contains_key(&operation))
    }

    /// The accounts that it brings into a conversation, or takes out of one.
    pub fn named(&self) -> Vec<Id> {
        match &self.command {
            Command::Create { accounts, .. } | Command::Add { accounts, .. } => accounts.clone(),
            Command::Remove { account, .. } => vec![*account],
            Command::Leave { .. } => vec![self.caller],
            _ => Vec::new(),
        }
    }
}
