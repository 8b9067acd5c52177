//! What the runner sees of a runtime's process.

use serde::{Deserialize, Serialize};

use super::{Body, Ending};

/// One thing that a runtime did, or that was done to it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    /// When, on the clock of exchanges.
    pub at: u64,
    /// What.
    pub seen: Seen,
}

/// The kinds of sighting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Seen {
    /// It was started, on these terms.
    Started(Terms),
    /// It made a request, which now waits.
    Asked(Ask),
    /// One of its passes ended.
    Ended {
        /// How.
        ending: Ending,
        /// The last line that it wrote to stderr.
        last_words: String,
    },
    /// It did nothing, or what was ordered is done.
    Nothing,
}

/// How a runtime is run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    /// Whether it stays up.
    pub daemon: bool,
    /// For how many microseconds it may make no progress.
    pub patience: u64,
}

/// A runtime's request, without its key.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    /// The number by which it is served and answered.
    pub number: u64,
    /// Whether it is for the handler.
    pub handler: bool,
    /// Its method.
    pub method: String,
    /// Its path and query.
    pub target: String,
    /// Its body.
    #[serde(default, skip_serializing_if = "Body::is_empty")]
    pub body: Body,
}
