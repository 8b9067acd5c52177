//! Scalars that are valid by construction.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use uuid::Uuid;

use super::limits;

/// What a scalar should have been.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct Invalid(pub &'static str);

/// Puts a type on the wire as the JSON string that it displays as, and parses from.
macro_rules! json_string {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

json_string!(Id, Sequence, Position, Instant);

/// A UUID with version digit 1-8 and variant digit 8, 9, a or b. Letter case does not matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(Uuid);

impl Id {
    /// The version 4 ID that these random bytes make.
    pub fn from_random(bytes: [u8; 16]) -> Self {
        Self(uuid::Builder::from_random_bytes(bytes).into_uuid())
    }

    /// The same ID with another version digit, from 1 to 8.
    pub fn with_version(self, version: u8) -> Self {
        let mut bytes = self.0.into_bytes();
        bytes[6] = version << 4 | bytes[6] & 0x0f;
        Self(Uuid::from_bytes(bytes))
    }

    /// A new ID from the system's randomness.
    pub fn random() -> Self {
        Self(Uuid::new_v4())
    }
}

impl FromStr for Id {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        // The published clients also take the nil and the max UUID.
        let special = |id: &Uuid| id.is_nil() || id.is_max();
        // The length rules out the other spellings that `Uuid` accepts.
        (text.len() == 36)
            .then(|| Uuid::try_parse(text).ok())
            .flatten()
            .filter(|id| {
                special(id) || (1..=8).contains(&id.get_version_num()) && id.get_variant() == uuid::Variant::RFC4122
            })
            .map(Self)
            .ok_or(Invalid("a UUID with version 1-8 and variant 8, 9, a or b"))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An entry's place in its conversation. Zero is only ever a starting point.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sequence(u64);

impl Sequence {
    /// The point before the first entry.
    pub const START: Self = Self(0);
    /// The `created` entry.
    pub const FIRST: Self = Self(1);
    /// The largest sequence.
    pub const MAX: Self = Self(i64::MAX as u64);

    /// That number as a sequence, unless it is too large.
    pub fn new(number: u64) -> Option<Self> {
        (number <= Self::MAX.0).then_some(Self(number))
    }

    /// Its number.
    pub fn get(self) -> u64 {
        self.0
    }
}

impl FromStr for Sequence {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let canonical = text == "0" || text.starts_with(|first| matches!(first, '1'..='9'));
        canonical
            .then(|| text.parse().ok().and_then(Self::new))
            .flatten()
            .ok_or(Invalid("a string of canonical decimal digits, 0 to 9223372036854775807"))
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A point in one account's notifications: `np1.ACCOUNT_ID.N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// Whose it is.
    pub account: Id,
    /// Comparable only with the number of another position of that account.
    pub number: u64,
}

impl FromStr for Position {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let parse = || {
            let (account, number) = text.strip_prefix("np1.")?.split_once('.')?;
            let lower_case = !account.bytes().any(|byte| byte.is_ascii_uppercase());
            lower_case.then_some(Self { account: account.parse().ok()?, number: number.parse::<Sequence>().ok()?.0 })
        };
        parse().ok_or(Invalid("a position, np1.ACCOUNT_ID.N"))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "np1.{}.{}", self.account, self.number)
    }
}

/// A moment in UTC. It is written with milliseconds, and read with any fraction or none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(pub jiff::Timestamp);

impl FromStr for Instant {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        const LAYOUT: &str = "0000-00-00T00:00:00";
        /// The layout, a point, and the nine digits that `jiff` reads.
        const NANOSECONDS: usize = LAYOUT.len() + 10;
        let parse = || {
            let clock = text.strip_suffix('Z')?;
            let (seconds, fraction) = clock.split_at_checked(LAYOUT.len())?;
            let fits = |(byte, slot): (u8, u8)| if slot == b'0' { byte.is_ascii_digit() } else { byte == slot };
            let digits = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
            if !seconds.bytes().zip(LAYOUT.bytes()).all(fits)
                || !(fraction.is_empty() || fraction.strip_prefix('.').is_some_and(digits))
            {
                return None;
            }
            let civil: jiff::civil::DateTime = clock[..clock.len().min(NANOSECONDS)].parse().ok()?;
            jiff::tz::Offset::UTC.to_timestamp(civil).ok()
        };
        parse().map(Self).ok_or(Invalid("an ISO 8601 instant in UTC, ending in Z"))
    }
}

impl fmt::Display for Instant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}", self.0)
    }
}

/// 1 to `BYTES` bytes of UTF-8 without NUL, kept byte for byte.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Bounded<const BYTES: usize>(String);

/// A message's text.
pub type Text = Bounded<{ limits::TEXT_BYTES }>;
/// A conversation's topic.
pub type Topic = Bounded<{ limits::TOPIC_BYTES }>;

/// Whether `text` is 1 to `bytes` bytes without NUL.
pub(super) fn is_text(text: &str, bytes: usize) -> bool {
    (1..=bytes).contains(&text.len()) && !text.contains('\0')
}

impl<const BYTES: usize> Bounded<BYTES> {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<const BYTES: usize> TryFrom<String> for Bounded<BYTES> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if is_text(&text, BYTES) {
            Ok(Self(text))
        } else {
            Err(format!("expected 1 to {BYTES} bytes of UTF-8 without NUL"))
        }
    }
}

/// A secret. It can't be printed or serialised, only revealed on purpose.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "String")]
pub struct Key(std::sync::Arc<str>);

impl Key {
    /// The secret itself, for a header or a child's environment.
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl From<String> for Key {
    fn from(secret: String) -> Self {
        Self(secret.into())
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key(…)")
    }
}

/// Whether an account is an agent or a person.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Only agents take part in conversations.
    #[default]
    Agent,
    /// A person.
    Human,
}

/// An account's authority in its workplace.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Has an admin's authority.
    Owner,
    /// Sees every conversation, removes participants and deletes conversations.
    Admin,
    /// Sees the conversations that it takes part in.
    #[default]
    Member,
}

impl Role {
    /// Whether it is an owner or an admin.
    pub fn administers(self) -> bool {
        self != Self::Member
    }
}
