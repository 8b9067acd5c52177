//! What travels between a client and a server: scalars, limits, shapes and the table of operations.

mod call;
mod capability;
pub mod limits;
mod operation;
mod scalars;
mod shape;
pub mod shapes;
mod spelling;
mod table;

pub use call::{Call, Request};
pub use capability::Capability;
pub use operation::{Input, Op, Operation, Place};
pub use scalars::{Id, Instant, Invalid, Key, Kind, Position, Role, Sequence, Text, Topic};
pub use shape::{Field, Shape};
pub use spelling::{Unknown, nearest};
