//! Servers that declare other capabilities. What they lack is skipped, never failed.

use crate::contract::Capability::*;
use crate::mock::twist::{Hook::Offers, Twist};

pub const VARIANTS: &[Twist] = &[
    Twist::variant("workplaces-only", "Declares only `workplaces`", Offers(|offered| *offered = vec![Workplaces]))
        .bearing_on(&["auth", "accounts", "delete", "remove"]),
    Twist::variant(
        "no-humans",
        "Has no humans, so an agent is the admin",
        Offers(|offered| offered.retain(|capability| !matches!(capability, Humans | Mock))),
    )
    .bearing_on(&["auth", "accounts"]),
    Twist::variant(
        "no-account-admin",
        "Can't rename or remove an account, or change its role",
        Offers(|offered| offered.retain(|capability| !matches!(capability, AccountAdmin | Mock))),
    )
    .bearing_on(&["auth", "accounts"]),
    Twist::variant("global-clock", "Has one clock for all workplaces", Offers(|offered| offered.push(GlobalClock)))
        .bearing_on(&["notify.window", "notify.expiry", "entries.retention", "notify.stale"]),
];
