//! How a child process ended.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a child process ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// By itself, with this exit code.
    Exited(i32),
    /// By this signal, which was not the runner's.
    Signalled(i32),
    /// The runner killed it on purpose.
    Killed,
    /// It passed its time limit.
    TimedOut,
    /// It wrote more than the limit.
    Flooded,
    /// It had more processes than the limit.
    Forked,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(code) => write!(f, "exited with {code}"),
            Self::Signalled(signal) => write!(f, "died of signal {signal}"),
            Self::Killed => f.write_str("was killed"),
            Self::TimedOut => f.write_str("was stopped at its time limit"),
            Self::Flooded => f.write_str("was stopped for flooding its output"),
            Self::Forked => f.write_str("was stopped for starting too many processes"),
        }
    }
}
