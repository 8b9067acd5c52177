//! An account, and how responses name it.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{Inbox, Listing, Minted, Source, Workplace, operations::Remembered};
use crate::contract::{Id, Instant, Kind, Refusal, Role, Summary};

/// An agent or a person.
#[derive(Debug, Clone)]
pub struct Account {
    pub id: Id,
    pub name: Option<Arc<str>>,
    pub description: Option<String>,
    pub kind: Kind,
    pub role: Role,
    pub revision: Id,
    /// When it left the workplace.
    pub removed_at: Option<Instant>,
    pub inbox: Inbox,
    /// The Chat mutations that it made, by operation ID.
    pub operations: HashMap<Id, Remembered>,
    /// The conversations that it takes part in.
    pub(super) listing: Listing,
}

impl Account {
    /// Whether it is still in the workplace.
    pub fn is_active(&self) -> bool {
        self.removed_at.is_none()
    }

    /// Its state, as the wire spells it.
    pub fn state(&self) -> &'static str {
        if self.is_active() { "active" } else { "removed" }
    }

    /// How it is today. A removed account keeps its last name.
    pub fn summary(&self) -> Summary {
        Summary { account_id: self.id, name: self.name.clone(), kind: self.kind, state: self.state() }
    }
}

impl Workplace {
    /// Gives the workplace a new account.
    pub fn admit(&mut self, id: Id, name: Option<&str>, kind: Kind, role: Role, source: &mut dyn Source) {
        let account = Account {
            id,
            name: name.map(Arc::from),
            description: None,
            kind,
            role,
            revision: source.id(Minted::Revision),
            removed_at: None,
            inbox: Inbox::new(id),
            operations: HashMap::default(),
            listing: Listing::default(),
        };
        self.accounts.insert(id, account);
    }

    /// Whether that account is an owner or an admin.
    pub fn administers(&self, account: Id) -> bool {
        self.accounts.get(&account).is_some_and(|account| account.role.administers())
    }

    /// One current summary for each account that is named.
    pub fn summaries(&self, named: impl IntoIterator<Item = Id>) -> Vec<Summary> {
        let mut seen = HashSet::default();
        named
            .into_iter()
            .filter(|id| seen.insert(*id))
            .filter_map(|id| Some(self.accounts.get(&id)?.summary()))
            .collect()
    }

    /// The account with that ID.
    pub fn account(&self, id: Id) -> Result<&Account, Refusal> {
        let unknown = || Refusal::not_found("auth.workplace-isolation", "there is no such account in this workplace");
        self.accounts.get(&id).ok_or_else(unknown)
    }
}
