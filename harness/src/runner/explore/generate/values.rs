//! Values at the limits and past them, and calls that are wrong in one way.

use serde_json::{Value, json};

use super::{Chat, Generator, id};
use crate::contract::{Id, Op, limits};
use crate::runner::explore::moves::Manner;

/// Texts that something on the way is tempted to tidy.
const AWKWARD: [&str; 9] = [
    " ",
    " padded\n",
    "\u{feff}marked",
    "one\r\ntwo\tthree",
    "e\u{301} é \u{fb01}",
    "<b>&amp; \"quoted\" \\ '%_'</b>",
    "🦉\u{2028}\u{1}\u{7f}",
    "null",
    "007",
];

/// A text of about so many bytes: exactly, one character under, or one over.
fn near(g: &mut Generator<'_>, bytes: usize) -> Value {
    let letter = ["x", "x", "é", "€", "🦉"][g.rng.usize(..5)];
    let times = bytes / letter.len() + [1, 1, 1, 0, 2, 2][g.rng.usize(..6)] - 1;
    json!({ "repeat": letter, "times": times })
}

fn bounded(g: &mut Generator<'_>, bytes: usize) -> Value {
    match g.rng.u8(..40) {
        0 => near(g, bytes),
        1 => near(g, limits::PREVIEW_BYTES),
        2 => ["", "a\0b"][g.rng.usize(..2)].into(),
        3..12 => AWKWARD[g.rng.usize(..AWKWARD.len())].into(),
        _ => ["Hello", "Done", "Ready"][g.rng.usize(..3)].into(),
    }
}

pub(super) fn text(g: &mut Generator<'_>) -> Value {
    bounded(g, limits::TEXT_BYTES)
}

pub(super) fn topic(g: &mut Generator<'_>) -> Option<Value> {
    g.rng.bool().then(|| bounded(g, limits::TOPIC_BYTES))
}

/// The inputs of a post with so many references, of both kinds.
pub(super) fn with_references(g: &mut Generator<'_>, chat: &Chat, count: usize) -> Value {
    let mut some_id = || Id::from_random(g.rng.u128(..).to_le_bytes());
    let reference = |index| match index % 2 {
        0 => json!({ "kind": "file", "fileId": some_id() }),
        _ => json!({ "kind": "mail_message", "mailboxId": some_id(), "messageId": some_id() }),
    };
    json!({ "conversation": chat.name, "text": "See these", "references": (0..count).map(reference).collect::<Value>() })
}

/// One input is malformed, out of range, at its limit, or names nothing. The model says which.
pub(super) fn malformed(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let actor = g.pick(&chat.members)?;
    let limit = g.pick(&[0, -1, limits::PAGE_MAX as i64 + 1, 1_000])?;
    let nothing = g.pick(&["$fresh", "not-an-id"])?;
    let (op, input) = match g.rng.u8(..13) {
        0 | 1 => {
            let after = g.pick(&["01", "-1", "+1", "1.0", "1e3", "one", "9223372036854775808"])?;
            (Op::Entries, chat.with("after", after))
        }
        2 => (Op::Entries, chat.with("limit", limit)),
        3 => (Op::List, json!({ "limit": limit })),
        4 => (Op::Notifications, json!({ "limit": g.pick(&[0, limits::NOTIFICATIONS_MAX + 1])? })),
        5 => (g.pick(&[Op::Read, Op::Entries])?, json!({ "conversation": nothing })),
        6 => (Op::Add, chat.with("accounts", g.pick(&[vec![], vec![id(actor); 2], vec!["not-an-id".into()]])?)),
        7 => {
            let other = id(g.anyone());
            (Op::Create, json!({ "accounts": g.pick(&[vec![id(actor)], vec![other.clone(), id(actor), other]])? }))
        }
        8 => (
            Op::Create,
            json!({ "accounts": [id(g.agents[0]), id(g.agents[1])], "topic": near(g, limits::TOPIC_BYTES) }),
        ),
        10 => (Op::Post, with_references(g, &chat, limits::REFERENCES + 1)),
        9 => (Op::Post, chat.with("text", g.pick(&["", "a\0b"])?)),
        _ => (Op::Post, chat.with("text", near(g, limits::TEXT_BYTES))),
    };
    g.call(actor, op, input).map(drop)
}

/// One of the next calls goes without its key, with an input too many, or in upper case.
pub(super) fn spoiled(g: &mut Generator<'_>) -> Option<()> {
    use Manner::{NoKey, UnknownInput, UpperCase, WrongKey};
    g.spoil = g.pick(&[NoKey, NoKey, WrongKey, WrongKey, UnknownInput, UnknownInput, UpperCase]);
    Some(())
}
