//! Everything that a server chooses for itself.

use crate::contract::{Id, Instant, Sequence};

/// What a new ID is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Minted {
    Conversation,
    Entry,
    /// A notification of that account.
    Notification(Id),
    /// The next revision of an account.
    Revision,
    Endpoint,
    Wake,
    /// What an endpoint's secret is made from. Other IDs must not give it away.
    Secret,
}

/// Gives the model its time, IDs, sequences and positions.
pub trait Source {
    /// The time, which never goes back.
    fn now(&mut self) -> Instant;

    /// An ID that nothing has yet.
    fn id(&mut self, minted: Minted) -> Id;

    /// The sequence of an entry after the first: `least` or more.
    fn sequence(&mut self, least: Sequence) -> Sequence {
        least
    }

    /// The number of an account's next position: `least` or more.
    fn position(&mut self, _account: Id, least: u64) -> u64 {
        least
    }
}
