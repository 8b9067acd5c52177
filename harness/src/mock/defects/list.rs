//! Mistakes in listing conversations.

use foldhash::{HashMap, HashSet};

use crate::contract::{Command, ConversationView, Id, Op, Reply, Role, Sequence, limits};
use crate::mock::insight::objects;
use crate::mock::turn::Turn;
use crate::mock::twist::{Hook::*, Twist};
use crate::workplace::{Cursor, Outcome};

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "page-sorted-by-last-message",
        "list.order",
        "Within a page, conversations with messages come after those without",
        Around(&[Op::List], |turn| {
            turn.run_then(|turn, reply| {
                let conversations = &turn.world.workplace.conversations;
                if let (Reply::Conversations(page), true) = (reply, by_creation(turn)) {
                    page.conversations
                        .sort_by_key(|row| conversations[&row.conversation_id].headline != Sequence::FIRST);
                }
            })
        }),
    ),
    Twist::defect(
        "cursor-is-an-offset",
        "list.complete",
        "A cursor counts rows, so one is skipped when an earlier one goes",
        Around(&[Op::List], cursor_is_an_offset),
    ),
    Twist::defect(
        "third-page-skips-a-row",
        "list.complete",
        "From the second page on, the row that was read ahead becomes the cursor",
        Around(&[Op::List], |turn| {
            run_recursoring(turn, |turn, cursor| {
                let next = visible(turn).into_iter().find(|(stamp, _)| *stamp > cursor.past);
                cursor.past = next.filter(|_| turn.continues()).map_or(cursor.past, |(stamp, _)| stamp);
            })
        }),
    ),
    Twist::defect(
        "bound-lost-after-two-pages",
        "list.upper-bound",
        "The cursor that a second page gives has no upper bound",
        Around(&[Op::List], |turn| {
            run_recursoring(turn, |turn, cursor| {
                if turn.continues() {
                    cursor.bound = u64::MAX;
                }
            })
        }),
    ),
    Twist::defect(
        "hidden-stays-hidden",
        "list.fresh-scan",
        "A conversation that a scan passed over is never listed for that account, even once it joins",
        Around(&[Op::List], hidden_stays_hidden),
    ),
    Twist::defect(
        "admin-only-on-the-first-page",
        "list.admin-sees-all",
        "After the first page, an admin sees only its own conversations",
        Around(&[Op::List], |turn| turn.run_as(turn.continues(), Role::Member)),
    ),
    Twist::defect(
        "owner-reads-no-entries",
        "list.admin-sees-all",
        "The check on entries knows admins, but not the owner",
        Around(&[Op::Entries], |turn| turn.run_as(turn.role() == Role::Owner, Role::Member)),
    ),
    Twist::defect(
        "no-conversations-means-no-filter",
        "list.member-sees-own",
        "A member that has never had a conversation sees them all",
        Around(&[Op::List], |turn| {
            let mut conversations = turn.world.workplace.conversations.values();
            let ever = conversations.any(|it| it.has(turn.caller) || it.departed.contains(&turn.caller));
            turn.run_as(!ever, Role::Admin)
        }),
    ),
    Twist::defect(
        "role-kept-for-the-scan",
        "list.authority-per-page",
        "A scan goes on with the role that it began with",
        Around(&[Op::List], |turn| {
            let (caller, role, continues) = (turn.caller, turn.role(), turn.continues());
            let roles = turn.memory::<HashMap<Id, Role>>();
            if !continues {
                roles.insert(caller, role);
            }
            let first = roles.get(&caller).copied().unwrap_or(role);
            turn.run_as(first.administers(), first)
        }),
    ),
    Twist::defect(
        "access-kept-for-the-scan",
        "list.authority-per-page",
        "A scan goes on through the conversations that it could see at its start",
        Around(&[Op::List], access_kept_for_the_scan),
    ),
    Twist::defect(
        "cursor-carries-its-account",
        "list.cursor-no-authority",
        "A cursor is served as the account that it was made for",
        Around(&[Op::List], |turn| {
            let owner = given_cursor(turn).map(|cursor| cursor.account);
            turn.caller =
                owner.filter(|owner| turn.world.workplace.accounts.contains_key(owner)).unwrap_or(turn.caller);
            turn.run()
        }),
    ),
    Twist::defect(
        "a-join-counts-as-activity",
        "list.activity",
        "An add puts its conversation first in the order of activity",
        Around(&[Op::Add], |turn| {
            turn.run_then(|turn, _| {
                if let Some((id, headline)) = turn.conversation().map(|it| (it.id, it.headline)) {
                    turn.world.workplace.bring_forward(id, headline);
                }
            })
        }),
    ),
    Twist::defect(
        "whole-preview-called-truncated",
        "list.activity",
        "A message of exactly 280 bytes is said to be truncated",
        Json(&[Op::List], |_, result| {
            for latest in objects(result, "conversations").filter_map(|row| row.get_mut("latestEntry")) {
                if latest["preview"].as_str().map(str::len) == Some(limits::PREVIEW_BYTES) {
                    latest["truncated"] = true.into();
                }
            }
        }),
    ),
    Twist::defect(
        "humans-see-everything",
        "list.member-sees-own",
        "The list takes every human for an admin",
        Around(&[Op::List], |turn| turn.run_as(!turn.is_active_agent(turn.caller), Role::Admin)),
    ),
];

fn by_creation(turn: &Turn) -> bool {
    turn.call.text("order") != Some("activity")
}

fn given_cursor(turn: &Turn) -> Option<Cursor> {
    Cursor::parse(turn.call.text("after")?)
}

/// The conversations that the caller may see, oldest first, each with its place in a cursor.
fn visible(turn: &Turn) -> Vec<(u64, Id)> {
    let seen =
        turn.world.workplace.conversations.values().filter(|it| turn.role().administers() || it.has(turn.caller));
    let mut rows: Vec<_> = seen.map(|it| (it.created_stamp, it.id)).collect();
    rows.sort_unstable();
    rows
}

/// Runs a list, and changes the cursor that it gives in the order of creation.
fn run_recursoring(turn: &mut Turn, change: impl FnOnce(&Turn, &mut Cursor)) -> Outcome {
    turn.run_then(|turn, reply| {
        if let Some(Some(next)) = reply.cursor_mut()
            && let Some(mut cursor) = Cursor::parse(next).filter(|_| by_creation(turn))
        {
            change(turn, &mut cursor);
            *next = cursor.to_string();
        }
    })
}

fn cursor_is_an_offset(turn: &mut Turn) -> Outcome {
    let rows = visible(turn);
    let given = given_cursor(turn).filter(|_| by_creation(turn));
    if let Some((after, cursor)) = turn.command.cursor_mut().zip(given) {
        let past = rows.iter().take(cursor.past as usize).next_back().map_or(0, |(stamp, _)| *stamp);
        *after = Cursor { past, ..cursor }.to_string();
    }
    run_recursoring(turn, |_, cursor| cursor.past = rows.partition_point(|(stamp, _)| *stamp <= cursor.past) as u64)
}

/// Runs a list, and changes its rows. The summaries follow.
fn run_relisting(turn: &mut Turn, change: impl FnOnce(&[ConversationView]) -> Vec<Id>) -> Outcome {
    turn.run_then(|turn, reply| {
        if let (Reply::Conversations(page), Command::List(query)) = (reply, &turn.command) {
            let workplace = &turn.world.workplace;
            let rows: Vec<_> = change(&page.conversations).iter().map(|id| &workplace.conversations[id]).collect();
            *page = workplace.listed(&rows, query, page.next_cursor.take());
        }
    })
}

fn hidden_stays_hidden(turn: &mut Turn) -> Outcome {
    let (caller, is_member) = (turn.caller, turn.role() == Role::Member);
    let conversations = turn.world.workplace.conversations.values();
    let passed: Vec<_> =
        conversations.filter(|it| !it.has(caller) && !it.departed.contains(&caller)).map(|it| it.id).collect();
    let hidden = turn.memory::<HashMap<Id, HashSet<Id>>>().entry(caller).or_default();
    hidden.extend(passed);
    let hidden = if is_member { hidden.clone() } else { HashSet::default() };
    run_relisting(turn, |rows| rows.iter().map(|row| row.conversation_id).filter(|id| !hidden.contains(id)).collect())
}

fn access_kept_for_the_scan(turn: &mut Turn) -> Outcome {
    let (caller, continues, now) = (turn.caller, turn.continues(), visible(turn));
    let at_start = turn.memory::<HashMap<Id, Vec<(u64, Id)>>>().entry(caller).or_default();
    if !continues {
        *at_start = now;
    }
    let mut lost: Vec<Id> = at_start.iter().map(|(_, id)| *id).collect();
    let workplace = &mut turn.world.workplace;
    lost.retain(|id| workplace.conversations.get(id).is_some_and(|it| it.departed.contains(&caller)));
    lost.retain(|_| !workplace.administers(caller));
    lost.iter().for_each(|id| workplace.seat(*id, caller, Sequence::FIRST));
    let outcome = turn.run();
    lost.iter().for_each(|id| turn.world.workplace.unseat(*id, caller));
    outcome
}
