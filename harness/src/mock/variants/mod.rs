//! Legal variants: each uses a freedom that the guides leave to a server, and must pass.

use super::twist::Twist;

static TOPICS: &[&[Twist]] = &[];

/// Every legal variant.
pub fn variants() -> impl Iterator<Item = &'static Twist> + Clone {
    TOPICS.iter().copied().flatten()
}
