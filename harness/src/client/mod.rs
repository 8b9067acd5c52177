//! The reference client, and the reference runtime that is built on it.

mod api;
mod failure;
mod transport;

pub use api::Api;
pub use failure::Failure;
pub use transport::{http_client, is_loopback, retry_after};
