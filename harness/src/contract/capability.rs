//! What a target can do beyond the core of the API.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Unknown;

/// Something that a target declares, and that a scenario may need.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Capability {
    /// It makes isolated workplaces on request.
    Workplaces,
    /// A workplace's time can be moved on.
    Clock,
    /// Its clock moves for all workplaces at once.
    GlobalClock,
    /// A conversation's next sequence can be set.
    Sequences,
    /// Humans get a bearer key, and the owner is one.
    Humans,
    /// An account can have no name.
    NullNames,
    /// Accounts can be renamed, given a role and removed.
    AccountAdmin,
    /// The list takes `order` and `include`.
    Activity,
    /// It delivers wakes to loopback endpoints.
    Wakes,
    /// It has the control routes that only the mock has, such as faults.
    Mock,
}

impl Capability {
    /// Every capability, with its name.
    pub const ALL: [(Self, &str); 10] = [
        (Self::Workplaces, "workplaces"),
        (Self::Clock, "clock"),
        (Self::GlobalClock, "global-clock"),
        (Self::Sequences, "sequences"),
        (Self::Humans, "humans"),
        (Self::NullNames, "null-names"),
        (Self::AccountAdmin, "account-admin"),
        (Self::Activity, "activity"),
        (Self::Wakes, "wakes"),
        (Self::Mock, "mock"),
    ];

    /// Its name in files and in the control API.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

impl FromStr for Capability {
    type Err = Unknown;

    fn from_str(given: &str) -> Result<Self, Unknown> {
        let found = Self::ALL.iter().find(|(_, name)| name.eq_ignore_ascii_case(given.trim()));
        found.map(|row| row.0).ok_or_else(|| Unknown::new("capability", given, Self::ALL.map(|row| row.1)))
    }
}

impl TryFrom<String> for Capability {
    type Error = Unknown;

    fn try_from(given: String) -> Result<Self, Unknown> {
        given.parse()
    }
}

impl From<Capability> for &str {
    fn from(capability: Capability) -> Self {
        capability.name()
    }
}

impl fmt::Display for Capability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
