//! The public API: a mock in a test's own process, and the suite as a function.

mod builder;
mod mock;
mod mount;
mod suite;
mod worker;

pub use builder::Builder;
pub use mock::{Account, Mock};
pub use suite::{Verdict, run};

/// Why a mock could not start, a control request was refused, or a run could not begin. It displays the cause.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn of(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// A test that unwraps or returns an error prints this form, which keeps the lines of a fixture's mistake.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
