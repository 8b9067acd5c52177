//! Legal ways for one workplace to make its pages hard to follow.

use super::turn::Turn;
use crate::{
    contract::{Op, Refusal},
    workplace::Outcome,
};

/// A command line takes this for an option.
const CHAT_PREFIX: &str = "-V";
/// This is lost unless it is URL-encoded exactly once.
const NOTIFICATIONS_PREFIX: &str = "-V a+b&c=d/e?f#g%41é";

/// How a workplace pages.
#[derive(Debug, Clone, Copy, Default)]
pub struct Paging {
    /// The most rows on a page, whatever the limit.
    pub rows: Option<usize>,
    /// Whether cursors start with a dash and, for notifications, need escaping.
    pub awkward_cursors: bool,
}

/// Runs the turn as its workplace pages.
pub fn around(turn: &mut Turn) -> Outcome {
    let paging = turn.world.paging;
    if let Some((limit, rows)) = turn.command.limit_mut().zip(paging.rows) {
        *limit = rows.min(*limit);
    }
    if !paging.awkward_cursors {
        return turn.run();
    }
    let prefix = if turn.op() == Op::List { CHAT_PREFIX } else { NOTIFICATIONS_PREFIX };
    if let Some(cursor) = turn.command.cursor_mut() {
        let changed = || Refusal::invalid_input("wire.strict-input", "`after` is not a cursor as this server gave it");
        *cursor = cursor.strip_prefix(prefix).ok_or_else(changed)?.to_owned();
    }
    let mut reply = turn.run()?;
    if let Some(Some(cursor)) = reply.cursor_mut() {
        cursor.insert_str(0, prefix);
    }
    Ok(reply)
}
