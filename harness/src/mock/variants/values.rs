//! The values that a server picks for itself: numbers, IDs, keys and instants.

use serde_json::Value;

use crate::contract::{Instant, limits};
use crate::mock::insight::walk;
use crate::mock::twist::{ANY, Hook::*, Twist};

/// What a longer instant adds to a full page.
const INSTANT_ROOM: usize = 6 * limits::PAGE_MAX;

pub const VARIANTS: &[Twist] = &[
    Twist::variant(
        "gaps",
        "Leaves gaps between sequences, and between positions",
        Setup(|world| world.chance.gaps = 40),
    )
    .bearing_on(&["entries.after", "entries.big", "ack"]),
    Twist::variant(
        "far-positions",
        "Starts positions past 2^53",
        Setup(|world| world.workplace.accounts.values_mut().for_each(|account| account.inbox.skip_to = (1 << 53) + 1)),
    )
    .bearing_on(&["ack", "notify.position"]),
    Twist::variant(
        "whole-seconds",
        "Writes instants without a fraction",
        Json(ANY, |_, result| rewrite_instants(result, |instant| format!("{:.0}", instant.0))),
    )
    .bearing_on(&["list.order", "entries.immutable", "notify.status"]),
    Twist::variant(
        "nanoseconds",
        "Writes instants with nine digits of fraction",
        Each(&[
            Setup(|world| world.workplace.policy.page_bytes -= INSTANT_ROOM),
            Json(ANY, |_, result| rewrite_instants(result, |instant| format!("{:.9}", instant.0))),
        ]),
    )
    .bearing_on(&["entries.immutable", "entries.size"]),
    Twist::variant(
        "any-uuid-version",
        "Makes IDs of every version from 1 to 8",
        Setup(|world| world.chance.any_version = true),
    )
    .bearing_on(&["wire"]),
    Twist::variant(
        "odd-keys",
        "Gives keys that are long and full of punctuation",
        Keys(|key| format!("{}.{key}+/~_-==", "ey".repeat(300))),
    )
    .bearing_on(&["auth"]),
];

fn rewrite_instants(result: &mut Value, write: fn(Instant) -> String) {
    walk(result, &mut |value| {
        for (_, field) in value.as_object_mut().into_iter().flatten().filter(|(name, _)| name.ends_with("At")) {
            if let Some(instant) = field.as_str().and_then(|text| text.parse().ok()) {
                *field = write(instant).into();
            }
        }
    });
}
