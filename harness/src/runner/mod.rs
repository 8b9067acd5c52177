//! Runs scenarios: casts their accounts, interprets their steps, and schedules them.

mod acts;
mod authority;
mod cast;
mod claims;
pub mod explore;
mod fill;
mod look;
mod paging;
mod play;
mod request;
mod runtime;
mod schedule;
mod settings;
mod settle;
mod steps;
mod through_client;
mod trail;
mod vigil;
mod wakes;

pub use play::{Played, play};
pub use schedule::{Outcome, concerns, run};
pub use settings::{Context, Settings};
