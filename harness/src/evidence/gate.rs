//! What a team asks of a run beyond its findings: failures that it knows of, profiles, and shards.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::contract::Unknown;
use crate::scenario::{Level, Requirement, Subject};

/// The musts about operation files and `wait`, which the adapter contract does not reach.
const OF_COMMAND_LINES: [&str; 2] = ["client.operation-immutable", "client.wait"];

/// The terms on which a run passes. They travel in its report, so that merged shards keep them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Gate {
    /// Failures that do not fail the run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub known_failures: Vec<KnownFailure>,
    /// Profiles whose every must has to be tested.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub require: Vec<Profile>,
    /// The part of the run that this report holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

/// A requirement that is known to be broken.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct KnownFailure {
    /// The requirement's ID.
    pub requirement: String,
    /// The one scenario in which it may fail; without this, it may fail in any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    /// Whether it shows only now and then, so that a run without it does not mean that it is fixed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flaky: bool,
}

/// A named set of requirements.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Profile {
    /// A server's requirements that need no capability.
    ServerCore,
    /// All of a server's requirements.
    ServerFull,
    /// Those of a client that need no command line, so that an SDK can meet them.
    ClientCore,
    /// All those of a client.
    Client,
    /// Those of an agent's catch-up loop.
    Runtime,
}

/// One of the parts into which a run is split.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    /// Which one, from 1.
    pub index: usize,
    /// How many there are.
    pub count: usize,
    /// The SHA-256 of the IDs of all the scenarios that the parts share out.
    pub selection: String,
}

impl KnownFailure {
    /// Whether it allows that requirement to fail in that scenario.
    pub fn covers(&self, requirement: &str, scenario: &str) -> bool {
        self.requirement == requirement && self.scenario.as_ref().is_none_or(|only| only == scenario)
    }
}

impl fmt::Display for KnownFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.requirement)?;
        self.scenario.iter().try_for_each(|scenario| write!(f, " {scenario}"))
    }
}

impl Profile {
    /// Every profile, the weaker before the stronger.
    pub const ALL: [Self; 5] = [Self::ServerCore, Self::ServerFull, Self::ClientCore, Self::Client, Self::Runtime];

    /// Its name in options and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::ServerCore => "server-core",
            Self::ServerFull => "server-full",
            Self::ClientCore => "client-core",
            Self::Client => "client",
            Self::Runtime => "runtime",
        }
    }

    /// The kind of implementation that can meet it.
    pub fn subject(self) -> Subject {
        match self {
            Self::ServerCore | Self::ServerFull => Subject::Server,
            Self::ClientCore | Self::Client => Subject::Client,
            Self::Runtime => Subject::Runtime,
        }
    }

    /// Whether that requirement is one of its musts.
    pub fn demands(self, requirement: &Requirement) -> bool {
        requirement.level == Level::Must
            && Subject::of(&requirement.id) == self.subject()
            && (self != Self::ServerCore || requirement.needs.is_empty())
            && (self != Self::ClientCore || !OF_COMMAND_LINES.contains(&requirement.id.as_str()))
    }
}

impl FromStr for Profile {
    type Err = Unknown;

    fn from_str(given: &str) -> Result<Self, Unknown> {
        let found = Self::ALL.into_iter().find(|profile| profile.name().eq_ignore_ascii_case(given.trim()));
        found.ok_or_else(|| Unknown::new("profile", given, Self::ALL.map(Self::name)))
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
