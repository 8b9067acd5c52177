//! Seeded defects: mistakes that a competent engineer could make, each of which breaks one requirement.

mod headline;

use super::twist::Twist;

static TOPICS: &[&[Twist]] = &[headline::DEFECTS];

/// Every seeded defect.
pub fn defects() -> impl Iterator<Item = &'static Twist> + Clone {
    TOPICS.iter().copied().flatten()
}
