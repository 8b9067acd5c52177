//! Themes on notifications.

use serde_json::{Value, json};

use super::{Chat, Generator, chat, id, reads};
use crate::contract::{Capability, Op, limits};
use crate::runner::explore::moves::{Action, Move};

/// Whose notifications are read: mostly the caller's own.
fn whose(g: &mut Generator<'_>, account: &'static str) -> (&'static str, Option<String>) {
    if g.one_in(6) { (g.overseer(), Some(id(account))) } else { (account, None) }
}

pub(super) fn list(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let account = g.actor_in(&chat);
    list_as(g, account)
}

pub(super) fn list_as(g: &mut Generator<'_>, account: &'static str) -> Option<()> {
    let (actor, account) = whose(g, account);
    let filter = g.pick(&[None, Some("unread"), Some("all"), Some("all")])?;
    let limit = reads::feed_limit(g, limits::NOTIFICATIONS_MAX);
    g.call(actor, Op::Notifications, json!({ "account": account, "filter": filter, "limit": limit, "pages": "all" }))
        .map(drop)
}

pub(super) fn status(g: &mut Generator<'_>) -> Option<()> {
    let account = g.anyone();
    status_of(g, account)
}

fn status_of(g: &mut Generator<'_>, account: &'static str) -> Option<()> {
    let (actor, account) = whose(g, account);
    g.call(actor, Op::Status, json!({ "account": account })).map(drop)
}

/// Someone else posts.
fn stir(g: &mut Generator<'_>, chat: &Chat, reader: &'static str) -> Option<()> {
    let others: Vec<_> = g.chat_of(chat.id).members.into_iter().filter(|member| *member != reader).collect();
    let author = g.pick(&others)?;
    chat::post_as(g, chat, author).map(drop)
}

/// The guide's procedure, with something happening between the look and the acknowledgement.
pub(super) fn acknowledge(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let actor = g.actor_in(&chat);
    if g.rng.bool() {
        stir(g, &chat, actor);
    }
    let look = g.draft(actor, Action::Notification, chat.input());
    let seen = g.make(look)?;
    let batch = g.may_disturb() && g.one_in(3);
    let by_status = if batch { !g.one_in(4) } else { g.one_in(3) };
    let captured = if by_status { g.call(actor, Op::Status, Value::Null)? } else { seen.clone() };
    match g.rng.u8(..8) {
        0..3 => stir(g, &chat, actor),
        3 => chat::put_out(g, &chat, actor).map(drop),
        4 => g.pick(&[chat::create, chat::delete, chat::post])?(g),
        _ => None,
    };
    let through = format!("{captured}.position");
    let through = if g.one_in(16) { json!({ "plus": [through, 1_000_000] }) } else { through.into() };
    let sender = if g.one_in(12) { g.anyone() } else { actor };
    match batch {
        true => g.call(sender, Op::AckAll, json!({ "through": through })),
        false => g.call(sender, Op::Ack, json!({ "notification": format!("{seen}.id"), "through": through })),
    }?;
    match g.rng.u8(..6) {
        0 => stir(g, &chat, actor),
        1 => chat::post_as(g, &chat, actor).map(drop),
        _ => None,
    };
    if g.one_in(5) { status_of(g, actor) } else { list_as(g, actor) }
}

/// A participant acknowledges all that it has, in one batch.
pub(super) fn catch_up(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat().filter(|_| g.may_disturb())?;
    let actor = g.pick(&chat.members)?;
    let status = g.call(actor, Op::Status, Value::Null)?;
    g.call(actor, Op::AckAll, json!({ "through": format!("{status}.position") }))?;
    status_of(g, actor);
    list_as(g, actor)
}

/// An old acknowledgement arrives again, after a newer one.
pub(super) fn acknowledge_again(g: &mut Generator<'_>) -> Option<()> {
    let is_ack = |mv: &&Move| matches!(mv.action, Action::Call(Op::Ack | Op::AckAll));
    let earlier: Vec<&Move> = g.oracle.moves().iter().filter(is_ack).collect();
    let Some(Move { actor, action, input, .. }) = g.rng.choice(earlier).cloned() else { return acknowledge(g) };
    if let Some(chat) = g.chat().filter(|_| g.rng.bool()) {
        stir(g, &chat, actor);
        let look = g.draft(actor, Action::Notification, chat.input());
        let seen = g.make(look)?;
        g.call(actor, Op::Ack, json!({ "notification": format!("{seen}.id"), "through": format!("{seen}.position") }));
    }
    let again = g.draft(actor, action, input.into());
    g.make(again)?;
    list_as(g, actor)
}

/// Time moves to either side of the window of notifications.
pub(super) fn clock(g: &mut Generator<'_>) -> Option<()> {
    let days = g.pick(&[1, 14, 29, 29, 40, 400]).filter(|_| g.offers(Capability::Clock))?;
    let mv = g.draft(g.agents[0], Action::Clock, json!({ "days": days }));
    g.make(mv)?;
    list(g);
    reads::any(g)
}
