//! Servers that declare other capabilities. What they lack is skipped, never failed.

use crate::contract::{Capability::*, Op, Role};
use crate::mock::twist::{Hook::*, Twist};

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
    Twist::variant(
        "only-the-owner-manages",
        "Lets only the owner change another's account",
        Around(&[Op::EditProfile, Op::SetRole, Op::RemoveAccount], |turn| {
            let anothers = turn.call.parsed("accountId") != Some(turn.caller);
            turn.run_as(anothers && turn.role() == Role::Admin, Role::Member)
        }),
    )
    .bearing_on(&["accounts", "auth", "errors", "wire/malformed-account"]),
];
