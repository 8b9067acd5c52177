//! Joins the mock and the runner: the one interpreter of steps builds the mock's worlds.

mod direct;
mod shelf;
mod stage;

use std::io;
use std::sync::Arc;

pub use shelf::Shelf;
pub use stage::{Account, Next, Stage, stage};

use crate::mock::{Mock, Options};

/// Starts a mock whose control API builds the fixtures of this shelf.
pub async fn start(options: Options, shelf: Shelf) -> io::Result<Mock> {
    Mock::start(Options { fixtures: Some(Arc::new(shelf)), ..options }).await
}
