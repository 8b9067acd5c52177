//! The reference model: one workplace as a pure state machine.
//!
//! It is given its clock and its IDs by a [`Source`], and each refusal names the requirement that it keeps.

mod account;
mod conversation;
mod cursor;
mod directory;
mod endpoints;
mod inbox;
mod listing;
mod membership;
mod messages;
mod notifications;
mod operations;
mod policy;
mod source;
mod wakes;

use foldhash::{HashMap, fast::RandomState};
use indexmap::IndexMap;

pub use account::Account;
pub use conversation::Conversation;
pub use cursor::Cursor;
pub use endpoints::Endpoint;
pub use inbox::Inbox;
pub use notifications::{CHAT_ADDED, CHAT_MESSAGE, Notice};
pub use policy::Policy;
pub use source::{Minted, Source};
pub use wakes::{Attempt, Owed};

use crate::contract::{Command, Id, Instant, Refusal, Reply};
use listing::Listing;

/// What comes of a command.
pub type Outcome = Result<Reply, Refusal>;

/// Accounts, their conversations and their notifications.
#[derive(Debug, Clone)]
pub struct Workplace {
    pub id: Id,
    pub policy: Policy,
    /// In the order of their joining, removed ones too.
    pub accounts: IndexMap<Id, Account, RandomState>,
    pub conversations: HashMap<Id, Conversation>,
    /// When each deleted conversation was deleted.
    pub deleted: HashMap<Id, Instant>,
    /// The wake endpoints of all accounts, oldest first.
    pub endpoints: IndexMap<Id, Endpoint, RandomState>,
    created_at: Instant,
    /// Every conversation, as owners and admins list them.
    listing: Listing,
    /// Counts creations and posts, which puts conversations in order whatever the clock says.
    stamp: u64,
    stored_bytes: usize,
}

/// One command on its way through the model.
struct Act<'a> {
    caller: Id,
    source: &'a mut dyn Source,
    notices: &'a mut Vec<Notice>,
}

impl Workplace {
    /// A workplace with no accounts yet.
    pub fn new(id: Id, created_at: Instant) -> Self {
        Self {
            id,
            policy: Policy::default(),
            accounts: IndexMap::default(),
            conversations: HashMap::default(),
            deleted: HashMap::default(),
            endpoints: IndexMap::default(),
            created_at,
            listing: Listing::default(),
            stamp: 0,
            stored_bytes: 0,
        }
    }

    /// Carries out `command` for `caller`. A refused command changes nothing.
    pub fn apply(&mut self, caller: Id, command: &Command, source: &mut dyn Source) -> Outcome {
        let mut notices = Vec::new();
        let outcome = self.commit(caller, command, source, &mut notices);
        notices.into_iter().for_each(|notice| self.deliver(notice, source));
        outcome
    }

    /// The first half of [`Self::apply`]: it leaves in `notices` what is still to be [delivered](Self::deliver).
    pub fn commit(
        &mut self,
        caller: Id,
        command: &Command,
        source: &mut dyn Source,
        notices: &mut Vec<Notice>,
    ) -> Outcome {
        if !self.accounts.get(&caller).is_some_and(Account::is_active) {
            return Err(Refusal::access_denied("auth.required", "this key's account was removed"));
        }
        if let Some(outcome) = self.replay(caller, command) {
            return outcome;
        }
        let reply = self.dispatch(&mut Act { caller, source, notices }, command)?;
        self.remember(caller, command, &reply);
        Ok(reply)
    }

    /// About how many bytes its entries and remembered operations take.
    pub fn stored_bytes(&self) -> usize {
        self.stored_bytes
    }

    fn dispatch(&mut self, act: &mut Act, command: &Command) -> Outcome {
        match *command {
            Command::List(ref query) => self.list(act.caller, query),
            Command::Create { ref accounts, ref topic, .. } => self.create(act, accounts, topic.as_ref()),
            Command::Read { conversation, summaries } => self.read(act.caller, conversation, summaries),
            Command::Entries(query) => self.entries(act.caller, query),
            Command::Post { conversation, ref text, ref references, .. } => {
                self.post(act, conversation, text, references)
            }
            Command::Add { conversation, ref accounts, .. } => self.add(act, conversation, accounts),
            Command::Leave { conversation, .. } => self.leave(act, conversation),
            Command::Remove { conversation, account, .. } => self.remove(act, conversation, account),
            Command::Delete { conversation } => self.delete(act, conversation),
            Command::Notifications(ref query) => self.notifications(act, query),
            Command::Status { account } => Ok(Reply::Status(self.inspect(act, account)?.status())),
            Command::Ack { notification, through } => self.acknowledge(act, Some(notification), through),
            Command::AckAll { through } => self.acknowledge(act, None, through),
            Command::RegisterEndpoint(ref registration) => self.register_endpoint(act, registration),
            Command::Endpoints { account } => self.list_endpoints(act, account),
            Command::InspectEndpoint { endpoint, account } => self.inspect_endpoint(act, endpoint, account),
            Command::TestEndpoint { endpoint, account } => self.test_endpoint(act, endpoint, account),
            Command::RemoveEndpoint { endpoint, account } => self.remove_endpoint(act, endpoint, account),
            Command::Whoami => self.whoami(act),
            Command::Directory { mailboxes } => Ok(self.directory(mailboxes)),
            Command::Profile { account } => self.profile(account),
            Command::EditProfile { account, revision, ref name, ref description } => {
                self.edit_profile(act, account, revision, name.as_deref(), description.as_ref())
            }
            Command::Role { account } => self.role(account),
            Command::SetRole { account, revision, admin } => self.set_role(act, account, revision, admin),
            Command::RemoveAccount { account } => self.remove_account(act, account),
        }
    }
}
