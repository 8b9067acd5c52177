//! Mistakes in the length of a page.

use crate::contract::{Op, Reply, Role, limits};
use crate::mock::turn::Turn;
use crate::mock::twist::{Hook::*, Twist};
use crate::workplace::Outcome;

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "list-defaults-to-fifty",
        "page.default",
        "Without a `limit`, the list takes the largest one",
        Around(&[Op::List], |turn| run_limited(turn, !turn.call.input.contains_key("limit"), |_| limits::PAGE_MAX)),
    ),
    Twist::defect(
        "later-pages-default-to-ten",
        "page.default",
        "Without a `limit`, pages of entries after the first hold 10",
        Around(&[Op::Entries], |turn| {
            run_limited(turn, turn.continues() && !turn.call.input.contains_key("limit"), |_| 10)
        }),
    ),
    Twist::defect(
        "look-ahead-row-returned",
        "page.limit",
        "Later pages of the list include the row that was read to see if there are more",
        Around(&[Op::List], |turn| {
            run_limited(turn, turn.continues() && turn.call.input.contains_key("limit"), |limit| limit + 1)
        }),
    ),
    Twist::defect(
        "least-limit-is-two",
        "page.limit",
        "`limit=1` gives two entries",
        Around(&[Op::Entries], |turn| run_limited(turn, true, |limit| limit.max(2))),
    ),
    Twist::defect(
        "cut-at-half-the-size",
        "page.full",
        "Pages of entries stop at 512 KiB",
        Setup(|world| world.workplace.policy.page_bytes /= 2),
    ),
    Twist::defect(
        "filtered-after-the-limit",
        "page.full",
        "A member's page is an admin's page, less what it may not see",
        Around(&[Op::List], |turn| {
            let plain = !turn.call.input.contains_key("include") && turn.call.input.contains_key("limit");
            let slips = plain && turn.role() == Role::Member;
            let mut reply = turn.run_as(slips, Role::Admin)?;
            if let (Reply::Conversations(page), true) = (&mut reply, slips) {
                page.conversations.retain(|row| row.participants.iter().any(|it| it.account_id == turn.caller));
            }
            Ok(reply)
        }),
    ),
];

fn run_limited(turn: &mut Turn, slips: bool, change: fn(usize) -> usize) -> Outcome {
    if let Some(limit) = turn.command.limit_mut().filter(|_| slips) {
        *limit = change(*limit);
    }
    turn.run()
}
