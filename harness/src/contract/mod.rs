//! What travels between a client and a server: scalars, limits, shapes and the table of operations.

mod call;
mod capability;
mod command;
mod entry;
pub mod limits;
mod operation;
mod refusal;
mod reply;
mod scalars;
mod sender;
mod shape;
pub mod shapes;
mod spelling;
mod strict;
mod table;
pub mod wake;

pub use call::{Call, Request};
pub use capability::Capability;
pub use command::{Command, EntriesQuery, ListQuery, NotificationsQuery};
pub use entry::{Content, Entry, EntryFields, Reference};
pub use operation::{Input, Op, Operation, Place};
pub use refusal::Refusal;
pub use reply::{
    ConversationView, ConversationsPage, EntriesPage, LatestEntry, Notification, NotificationsPage, Participant, Reply,
    Status, Subject, Summary,
};
pub use scalars::{Id, Instant, Key, Kind, Position, Role, Sequence, Text, Topic};
pub use sender::sender;
pub use shape::{Field, Shape};
pub use spelling::Unknown;
