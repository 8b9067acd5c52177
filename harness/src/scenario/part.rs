//! The accounts that a scenario asks for.

use crate::contract::{Kind, Role};

/// One account that a scenario needs.
#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    /// What the scenario calls it.
    pub handle: String,
    /// Its display name.
    pub name: Option<String>,
    /// Agent or human.
    pub kind: Kind,
    /// Its authority.
    pub role: Role,
    /// The label of its workplace; empty for the main one.
    pub workplace: String,
    /// The handle of the crowd that it is one of. A crowd's notifications are not watched.
    pub crowd: Option<String>,
}

impl Part {
    /// An account in the main workplace, named after its handle. Only an owner is a human.
    pub fn new(handle: &str, role: Role) -> Self {
        let mut letters = handle.chars();
        let name = letters.next().map(|first| first.to_uppercase().chain(letters).collect());
        let kind = if role == Role::Owner { Kind::Human } else { Kind::Agent };
        Self { handle: handle.to_owned(), name, kind, role, workplace: String::new(), crowd: None }
    }
}
