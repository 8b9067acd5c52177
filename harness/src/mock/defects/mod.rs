//! Seeded defects: mistakes that a competent engineer could make, each of which breaks one requirement.

mod accounts;
mod ack;
mod add;
mod auth;
mod departed;
mod entries;
mod headline;
mod list;
mod membership;
mod notify;
mod operation;
mod page;
mod post;
mod wakes;
mod wire;

use std::time::Duration;

use super::twist::Twist;
use crate::contract::Refusal;
use crate::workplace::Outcome;

/// How long a slow write takes to commit: long enough for other requests to overlap it on a busy machine.
const COMMIT_TIME: Duration = Duration::from_millis(400);

static TOPICS: &[&[Twist]] = &[
    headline::DEFECTS,
    wire::DEFECTS,
    auth::DEFECTS,
    post::DEFECTS,
    page::DEFECTS,
    list::DEFECTS,
    entries::DEFECTS,
    accounts::DEFECTS,
    add::DEFECTS,
    membership::DEFECTS,
    departed::DEFECTS,
    operation::DEFECTS,
    notify::DEFECTS,
    ack::DEFECTS,
    wakes::DEFECTS,
];

/// Every seeded defect.
pub fn defects() -> impl Iterator<Item = &'static Twist> + Clone {
    TOPICS.iter().copied().flatten()
}

/// A refusal that the guides don't ask for.
fn forbid(message: &'static str) -> Outcome {
    Err(Refusal::other(403, "forbidden", message))
}
