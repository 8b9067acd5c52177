//! The catalogue: what the suite checks, by ID.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::contract::Capability;

/// One rule that an implementation must, or should, keep.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Requirement {
    /// Such as `entries.after-exclusive`.
    pub id: String,
    /// How much it matters.
    pub level: Level,
    /// The rule.
    pub rule: String,
    /// Where the rule comes from.
    pub source: Vec<Origin>,
    /// The guide and section that state it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guide: Option<String>,
    /// The capabilities without which it can't be tested.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<String>")]
    pub needs: Vec<Capability>,
}

/// How much a requirement matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Breaking it fails the run.
    Must,
    /// Breaking it is a warning, and fails only a strict run.
    Should,
}

/// Where a requirement comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// A guide states it.
    Guide,
    /// The vendor's published clients depend on it.
    Clients,
    /// The guides' own procedure would lose or repeat work without it.
    Derived,
    /// This project inferred it.
    Inferred,
}

/// The kind of implementation that a requirement binds, and that a scenario or a run judges.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// A server.
    #[default]
    Server,
    /// A command line or an SDK.
    Client,
    /// An agent's catch-up loop.
    Runtime,
}

impl Subject {
    /// Whom the requirement with this ID binds.
    pub fn of(requirement: &str) -> Self {
        match requirement.split_once('.') {
            Some(("client", _)) => Self::Client,
            Some(("runtime", _)) => Self::Runtime,
            _ => Self::Server,
        }
    }
}

impl Requirement {
    /// Where it comes from, in words.
    pub fn provenance(&self) -> String {
        let words = self.source.iter().map(|origin| match (origin, &self.guide) {
            (Origin::Guide, Some(section)) => format!("the guide {section}"),
            (Origin::Guide, None) => "the guides".to_owned(),
            (Origin::Clients, _) => "the vendor's published clients".to_owned(),
            (Origin::Derived, _) => "derived from the guides' procedure".to_owned(),
            (Origin::Inferred, _) => "inferred by this project".to_owned(),
        });
        words.collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Must => "must",
            Self::Should => "should",
        })
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Server => "server",
            Self::Client => "client",
            Self::Runtime => "runtime",
        })
    }
}
