//! A valid request, in types.

use std::hash::Hash;

use serde::Deserialize;
use serde_json::Value;

use super::{Call, Id, Op, Position, Reference, Refusal, Role, Sequence, Text, Topic, limits, wake::Registration};

/// An operation whose input is well formed, with its defaults filled in.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Command {
    List(ListQuery),
    Create { operation: Id, accounts: Vec<Id>, topic: Option<Topic> },
    Read { conversation: Id, summaries: bool },
    Entries(EntriesQuery),
    Post { conversation: Id, operation: Id, text: Text, references: Vec<Reference> },
    Add { conversation: Id, operation: Id, accounts: Vec<Id> },
    Leave { conversation: Id, operation: Id },
    Remove { conversation: Id, operation: Id, account: Id },
    Delete { conversation: Id },
    Notifications(NotificationsQuery),
    Status { account: Option<Id> },
    Ack { notification: Id, through: Position },
    AckAll { through: Position },
    RegisterEndpoint(Registration),
    Endpoints { account: Option<Id> },
    InspectEndpoint { endpoint: Id, account: Option<Id> },
    TestEndpoint { endpoint: Id, account: Option<Id> },
    RemoveEndpoint { endpoint: Id, account: Option<Id> },
    Whoami,
    Directory { mailboxes: bool },
    Profile { account: Id },
    EditProfile { account: Id, revision: Id, name: Option<String>, description: Option<Option<String>> },
    Role { account: Id },
    SetRole { account: Id, revision: Id, admin: bool },
    RemoveAccount { account: Id },
}

/// Which page of conversations is wanted.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ListQuery {
    pub after: Option<String>,
    pub limit: usize,
    pub by_activity: bool,
    pub summaries: bool,
    pub latest_entry: bool,
}

/// Which page of entries is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct EntriesQuery {
    pub conversation: Id,
    pub after: Sequence,
    pub limit: usize,
    pub summaries: bool,
}

/// Which page of notifications is wanted.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct NotificationsQuery {
    pub account: Option<Id>,
    pub after: Option<String>,
    pub limit: usize,
    pub unread_only: bool,
}

impl Command {
    /// The conversation that it names.
    pub fn conversation(&self) -> Option<Id> {
        match *self {
            Self::Read { conversation, .. }
            | Self::Entries(EntriesQuery { conversation, .. })
            | Self::Post { conversation, .. }
            | Self::Add { conversation, .. }
            | Self::Leave { conversation, .. }
            | Self::Remove { conversation, .. }
            | Self::Delete { conversation } => Some(conversation),
            _ => None,
        }
    }

    /// The operation ID of a Chat mutation.
    pub fn operation(&self) -> Option<Id> {
        match *self {
            Self::Create { operation, .. }
            | Self::Post { operation, .. }
            | Self::Add { operation, .. }
            | Self::Leave { operation, .. }
            | Self::Remove { operation, .. } => Some(operation),
            _ => None,
        }
    }

    /// The most rows that a paged read asks for.
    pub fn limit_mut(&mut self) -> Option<&mut usize> {
        match self {
            Self::List(ListQuery { limit, .. })
            | Self::Entries(EntriesQuery { limit, .. })
            | Self::Notifications(NotificationsQuery { limit, .. }) => Some(limit),
            _ => None,
        }
    }

    /// The cursor that a list of conversations or notifications continues from.
    pub fn cursor_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::List(ListQuery { after, .. }) | Self::Notifications(NotificationsQuery { after, .. }) => {
                after.as_mut()
            }
            _ => None,
        }
    }
}

impl TryFrom<&Call> for Command {
    type Error = Refusal;

    fn try_from(call: &Call) -> Result<Self, Refusal> {
        call.validate()?;
        let conversation = || call.get("conversationId");
        let operation = || call.get("operationId");
        let account = || call.get("accountId");
        let endpoint = || call.get("endpointId");
        let limit = |default| call.input.get("limit").and_then(Value::as_f64).map_or(default, |limit| limit as usize);
        let includes = |word| call.text("include").is_some_and(|words| words.split(',').any(|given| given == word));
        let after = || call.text("after").map(str::to_owned);
        Ok(match call.op {
            Op::List => Self::List(ListQuery {
                after: after(),
                limit: limit(limits::PAGE_DEFAULT),
                by_activity: call.text("order") == Some("activity"),
                summaries: includes("accounts"),
                latest_entry: includes("latest_entry"),
            }),
            Op::Create => Self::Create {
                operation: operation()?,
                accounts: call.distinct("accountIds")?,
                topic: call.get("topic")?,
            },
            Op::Read => Self::Read { conversation: conversation()?, summaries: includes("accounts") },
            Op::Entries => Self::Entries(EntriesQuery {
                conversation: conversation()?,
                after: call.parsed("after").unwrap_or(Sequence::START),
                limit: limit(limits::PAGE_DEFAULT),
                summaries: includes("accounts"),
            }),
            Op::Post => Self::Post {
                conversation: conversation()?,
                operation: operation()?,
                text: call.get("text")?,
                references: call.distinct("references")?,
            },
            Op::Add => Self::Add {
                conversation: conversation()?,
                operation: operation()?,
                accounts: call.distinct("accountIds")?,
            },
            Op::Leave => Self::Leave { conversation: conversation()?, operation: operation()? },
            Op::Remove => Self::Remove { conversation: conversation()?, operation: operation()?, account: account()? },
            Op::Delete => Self::Delete { conversation: conversation()? },
            Op::Notifications => Self::Notifications(NotificationsQuery {
                account: call.get("accountId")?,
                after: after(),
                limit: limit(limits::NOTIFICATIONS_DEFAULT),
                unread_only: call.text("filter") != Some("all"),
            }),
            Op::Status => Self::Status { account: call.get("accountId")? },
            Op::Ack => Self::Ack { notification: call.get("notificationId")?, through: call.get("through")? },
            Op::AckAll => Self::AckAll { through: call.get("through")? },
            Op::Whoami => Self::Whoami,
            Op::Directory => Self::Directory { mailboxes: includes("mailboxAddress") },
            Op::Profile => Self::Profile { account: account()? },
            Op::EditProfile => {
                let trimmed = |name| call.text(name).map(|text| text.trim().to_owned());
                let name = trimmed("name");
                let description = call.input.contains_key("description").then(|| trimmed("description"));
                if name.is_none() && description.is_none() {
                    return Err(Refusal::invalid_input("wire.strict-input", "give `name`, `description` or both"));
                }
                Self::EditProfile { account: account()?, revision: call.get("expectedRevision")?, name, description }
            }
            Op::Role => Self::Role { account: account()? },
            Op::SetRole => Self::SetRole {
                account: account()?,
                revision: call.get("expectedRevision")?,
                admin: call.get::<Role>("role")?.administers(),
            },
            Op::RemoveAccount => Self::RemoveAccount { account: account()? },
            Op::RegisterEndpoint => Self::RegisterEndpoint(Registration::read(call)?),
            Op::Endpoints => Self::Endpoints { account: call.get("accountId")? },
            Op::InspectEndpoint => Self::InspectEndpoint { endpoint: endpoint()?, account: call.get("accountId")? },
            Op::TestEndpoint => Self::TestEndpoint { endpoint: endpoint()?, account: call.get("accountId")? },
            Op::RemoveEndpoint => Self::RemoveEndpoint { endpoint: endpoint()?, account: call.get("accountId")? },
        })
    }
}

impl Call {
    /// The input of that name as a `T`. A missing one reads as null.
    fn get<'a, T: Deserialize<'a>>(&'a self, name: &str) -> Result<T, Refusal> {
        T::deserialize(self.input.get(name).unwrap_or(&Value::Null)).map_err(|error| self.invalid(name, error))
    }

    /// The items of a list, which must still differ once the letter case of their IDs is set aside.
    fn distinct<'a, T: Deserialize<'a> + PartialEq>(&'a self, name: &str) -> Result<Vec<T>, Refusal> {
        let items = self.get::<Option<Vec<T>>>(name)?.unwrap_or_default();
        let repeats = items.iter().enumerate().any(|(index, item)| items[..index].contains(item));
        if repeats { Err(self.invalid(name, "expected distinct items")) } else { Ok(items) }
    }
}
