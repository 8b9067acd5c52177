//! How a server cuts its pages, and continues them.

use crate::contract::{Command, ListQuery, NotificationsPage, NotificationsQuery, Op, Reply, limits};
use crate::mock::turn::Turn;
use crate::mock::twist::{Hook::*, Ops, Twist};
use crate::workplace::{Cursor, Outcome};

const SCANS: Ops = &[Op::List, Op::Notifications];
/// Marks a cursor that leads to an empty page.
const EMPTY: &str = "empty-";
/// Marks a cursor past the end of its list.
const END: &str = "end-";
/// Characters that the mock's own paging may put before a cursor.
const PREFIX_ROOM: usize = 24;

pub const VARIANTS: &[Twist] = &[
    Twist::variant(
        "odd-cursors",
        "Gives cursors that are long, start with a dash, and for notifications need escaping",
        Each(&[Setup(|world| world.paging.awkward_cursors = true), Around(SCANS, pad_cursors)]),
    )
    .bearing_on(&["list.complete", "notify.pages"]),
    Twist::variant(
        "empty-pages",
        "Sends an empty page between each two of conversations or notifications",
        Around(SCANS, |turn| {
            let Some(next) = unmark(turn, EMPTY) else {
                return turn.run().map(|mut reply| {
                    reply.cursor_mut().and_then(Option::as_mut).into_iter().for_each(|next| next.insert_str(0, EMPTY));
                    reply
                });
            };
            turn.run().map(|reply| emptied(reply, Some(next)))
        }),
    )
    .bearing_on(&["list", "notify.pages"])
    .bending(&["page.full"]),
    Twist::variant(
        "continues-a-full-last-page",
        "Gives an exactly full last page a continuation, and then an empty page",
        Around(&[Op::List, Op::Entries, Op::Notifications], continue_full_page),
    )
    .bearing_on(&["page", "entries.null", "list.complete", "notify.pages"]),
    Twist::variant("short-pages", "Sends at most 7 rows a page", Setup(|world| world.paging.rows = Some(7)))
        .bearing_on(&["page", "entries.complete", "list.upper", "notify.pages"])
        .bending(&["page.full"]),
    Twist::variant(
        "filters-foreign-cursors",
        "Serves another account's cursor, with only what the caller may see",
        Around(SCANS, |turn| {
            let account = turn.call.parsed("accountId").unwrap_or(turn.caller);
            if let Some(after) = turn.command.cursor_mut()
                && let Some(cursor) = Cursor::parse(after)
            {
                *after = Cursor { account, ..cursor }.to_string();
            }
            turn.run()
        }),
    )
    .bearing_on(&["list.cursor", "notify.private", "auth.workplace"]),
    Twist::variant(
        "oldest-notification-first",
        "Lists notifications from the oldest",
        Around(&[Op::Notifications], oldest_first),
    )
    .bearing_on(&["notify.pages", "ack.batch"]),
];

/// Takes the mark off the given cursor if it has it, and gives what is left.
fn unmark(turn: &mut Turn, mark: &str) -> Option<String> {
    let cursor = turn.command.cursor_mut()?;
    *cursor = cursor.strip_prefix(mark)?.to_owned();
    Some(cursor.clone())
}

fn emptied(mut reply: Reply, next: Option<String>) -> Reply {
    match &mut reply {
        Reply::Conversations(page) => {
            page.conversations.clear();
            page.accounts.iter_mut().for_each(Vec::clear);
        }
        Reply::Notifications(page) => page.notifications.clear(),
        _ => {}
    }
    if let Some(cursor) = reply.cursor_mut() {
        *cursor = next;
    }
    reply
}

fn pad_cursors(turn: &mut Turn) -> Outcome {
    if let Some(cursor) = turn.command.cursor_mut() {
        *cursor = cursor.trim_start_matches('_').to_owned();
    }
    let mut reply = turn.run()?;
    if let Some(Some(next)) = reply.cursor_mut() {
        *next = format!("{next:_>width$}", width = limits::CURSOR_CHARS - PREFIX_ROOM);
    }
    Ok(reply)
}

/// The cursor past the end is the one that led to the last page, or `0`, behind a mark.
fn continue_full_page(turn: &mut Turn) -> Outcome {
    let limit = turn.command.limit_mut().map_or(0, |limit| *limit);
    let ended = unmark(turn, END).is_some();
    if ended
        && let Command::List(ListQuery { after, .. }) | Command::Notifications(NotificationsQuery { after, .. }) =
            &mut turn.command
    {
        after.take_if(|after| after == "0");
    }
    let given = turn.command.cursor_mut().map_or("0", |cursor| cursor).to_owned();
    let mut reply = turn.run()?;
    let rows = match &mut reply {
        Reply::Entries(page) => {
            page.next_after = page.next_after.or(page.entries.get(limit - 1).map(|last| last.sequence));
            // The continuation must not take a page over the size limit.
            if page.bytes() > turn.world.workplace.policy.page_bytes {
                page.next_after.take_if(|next| *next == page.latest_sequence);
            }
            return Ok(reply);
        }
        Reply::Conversations(page) => page.conversations.len(),
        Reply::Notifications(page) => page.notifications.len(),
        _ => 0,
    };
    if ended {
        return Ok(emptied(reply, None));
    }
    if let Some(next @ None) = reply.cursor_mut().filter(|_| rows == limit) {
        *next = Some(format!("{END}{given}"));
    }
    Ok(reply)
}

/// A scan ends at the account's position on its first page, or a notification that moves would come twice.
fn oldest_first(turn: &mut Turn) -> Outcome {
    let Command::Notifications(query) = turn.command.clone() else { return turn.run() };
    turn.run()?;
    let account = query.account.unwrap_or(turn.caller);
    let inbox = &turn.world.workplace.accounts[&account].inbox;
    let start = Cursor { scan: 'n', account, past: 0, bound: inbox.position.number };
    let cursor = query.after.as_deref().and_then(Cursor::parse).unwrap_or(start);
    let newest_first = inbox.before(cursor.bound.saturating_add(1), query.unread_only);
    let rows: Vec<_> = newest_first.take_while(|row| row.position.number > cursor.past).collect();
    let (notifications, next_cursor) =
        cursor.take(rows.into_iter().rev().map(|row| (row.position.number, row.clone())), query.limit);
    Ok(Reply::Notifications(NotificationsPage { notifications, next_cursor }))
}
