//! The reference client, and the reference runtime that is built on it.

mod adapter;
mod api;
pub mod catch_up;
mod command;
mod credentials;
mod failure;
mod files;
mod grammar;
mod layers;
mod operation_file;
mod order;
mod output;
mod poll;
mod seeded;
mod session;
mod spelling;
mod transport;

pub use api::Api;
pub use command::main;
pub use failure::Failure;
pub use seeded::{ALL_VARIANTS, Seeded};
pub use spelling::{Style, spell};
pub use transport::{http_client, is_loopback, retry_after};
