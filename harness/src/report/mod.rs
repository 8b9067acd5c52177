//! A run's result in every form that people and tools read.

pub mod certificate;
mod html;
mod junit;
mod known_failures;
mod markdown;
mod outline;
mod output;
mod shards;
mod terminal;

pub use known_failures::{Ids, KnownFailures};
pub use output::{Output, schema};
pub use shards::{Share, merge};
pub use terminal::terminal;
