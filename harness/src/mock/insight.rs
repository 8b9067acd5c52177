//! What defects and variants ask about the command in hand.

use serde_json::Value;

use super::turn::Turn;
use crate::contract::{Command, Content, Entry, EntryFields, Id, Kind, Role};
use crate::workplace::{Conversation, Inbox};

impl Turn<'_> {
    /// The conversation that it names, if that exists.
    pub fn conversation(&self) -> Option<&Conversation> {
        self.world.workplace.conversations.get(&self.command.conversation()?)
    }

    /// Whether the caller is a participant of that conversation.
    pub fn takes_part(&self) -> bool {
        self.conversation().is_some_and(|conversation| conversation.has(self.caller))
    }

    /// Whether the caller was a participant of that conversation, and is not now.
    pub fn has_departed(&self) -> bool {
        self.conversation().is_some_and(|conversation| conversation.departed.contains(&self.caller))
    }

    /// Whether the caller made that conversation.
    pub fn is_creator(&self) -> bool {
        self.conversation().is_some_and(|conversation| conversation.entries[0].actor == self.caller)
    }

    /// How many take part in that conversation.
    pub fn headcount(&self) -> Option<usize> {
        self.conversation().map(|conversation| conversation.participants.len())
    }

    /// Each time that this account left that conversation or was removed from it, oldest first.
    pub fn departures(&self, account: Id) -> Vec<EntryFields> {
        let entries = self.conversation().into_iter().flat_map(|conversation| &conversation.entries);
        let about = entries.filter(|entry| entry.affected.contains(&account)).map(|entry| entry.fields());
        about.filter(|entry| matches!(entry.content, Content::Left { .. } | Content::Removed { .. })).collect()
    }

    /// The caller's role.
    pub fn role(&self) -> Role {
        self.world.workplace.accounts[&self.caller].role
    }

    /// Whether that account may take part in conversations.
    pub fn is_active_agent(&self, account: Id) -> bool {
        self.world.workplace.accounts.get(&account).is_some_and(|it| it.is_active() && it.kind == Kind::Agent)
    }

    /// The caller's notifications.
    pub fn inbox(&mut self) -> &mut Inbox {
        &mut self.world.workplace.accounts[&self.caller].inbox
    }

    /// Whether its operation has been carried out before.
    pub fn is_retry(&self) -> bool {
        let operations = &self.world.workplace.accounts[&self.caller].operations;
        self.command.operation().is_some_and(|operation| operations.contains_key(&operation))
    }

    /// Whether it asks for a page after the first.
    pub fn continues(&self) -> bool {
        self.call.text("after").is_some_and(|after| after != "0")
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

    /// What the twist that owns the type `T` keeps in this workplace.
    pub fn memory<T: Default + Clone + Send + Sync + 'static>(&mut self) -> &mut T {
        self.world.memory.get_or_insert_default()
    }
}

/// Whether an entry is a message, rather than a system entry.
pub fn is_message(entry: &Entry) -> bool {
    entry.affected.is_empty()
}

/// The objects in that array of a result.
pub fn objects<'a>(result: &'a mut Value, name: &str) -> impl Iterator<Item = &'a mut Value> {
    result.get_mut(name).and_then(Value::as_array_mut).into_iter().flatten()
}

/// Shows `visit` a value and everything in it.
pub fn walk(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    visit(value);
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| walk(item, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|field| walk(field, visit)),
        _ => {}
    }
}
