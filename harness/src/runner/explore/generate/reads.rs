//! Themes that read conversations.

use serde_json::{Value, json};

use super::{Chat, Generator, accounts, chat, id, inboxes};
use crate::contract::{Capability, Op, limits};
use crate::runner::explore::moves::ADMIN;
use crate::runner::explore::oracle::World;

/// Some look at what has just happened.
pub(super) fn any(g: &mut Generator<'_>) -> Option<()> {
    g.pick(&[entries, entries, conversation, list, inboxes::list, inboxes::list])?(g)
}

/// The same, by that account.
pub(super) fn by(g: &mut Generator<'_>, chat: &Chat, actor: &'static str) -> Option<()> {
    match g.rng.u8(..5) {
        0 | 1 => entries_as(g, chat, actor),
        2 => conversation_as(g, chat, actor),
        3 => list_as(g, actor),
        _ => inboxes::list_as(g, actor),
    }
}

/// Looks at what a scenario has left behind, so that no change goes unchecked.
pub(super) fn review(g: &mut Generator<'_>) {
    list_as(g, ADMIN);
    if let Some(chat) = g.chat() {
        entries_as(g, &chat, ADMIN);
    }
    for agent in g.agents.clone() {
        inboxes::list_as(g, agent);
    }
}

/// A page size: mostly small, since bugs live between pages.
pub(super) fn limit(g: &mut Generator<'_>, most: usize) -> Option<usize> {
    g.pick(&[None, None, Some(1), Some(1), Some(2), Some(2), Some(3), Some(7), Some(most - 1), Some(most)])?
}

/// Existing accounts may see thousands of conversations and notifications, which small pages would make a burden.
pub(super) fn feed_limit(g: &mut Generator<'_>, most: usize) -> Option<usize> {
    if g.may_disturb() { limit(g, most) } else { Some(most) }
}

fn summaries(g: &mut Generator<'_>) -> Option<&'static str> {
    g.one_in(3).then_some("accounts")
}

pub(super) fn entries(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let actor = g.actor_in(&chat);
    entries_as(g, &chat, actor)
}

fn entries_as(g: &mut Generator<'_>, chat: &Chat, actor: &'static str) -> Option<()> {
    let (after, limit, include) = (marker(g, chat), limit(g, limits::PAGE_MAX), summaries(g));
    let input =
        json!({ "conversation": chat.name, "after": after, "limit": limit, "include": include, "pages": "all" });
    g.call(actor, Op::Entries, input).map(drop)
}

/// Where a reader may resume: at some entry, at the newest, or beyond it.
fn marker(g: &mut Generator<'_>, chat: &Chat) -> Option<Value> {
    let world = &g.oracle.world;
    let conversation = world.model.conversations.get(&chat.id)?;
    let newest = world.sequence(chat.id, conversation.latest_sequence);
    match g.rng.u8(..10) {
        0..4 => None,
        4 => Some("0".into()),
        5 => newest.map(Value::from),
        6 => Some(json!({ "plus": [newest?, 1] })),
        _ => world.sequence(chat.id, g.rng.choice(&conversation.entries)?.sequence).map(Value::from),
    }
}

pub(super) fn conversation(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let actor = g.actor_in(&chat);
    conversation_as(g, &chat, actor)
}

fn conversation_as(g: &mut Generator<'_>, chat: &Chat, actor: &'static str) -> Option<()> {
    let input = chat.with("include", summaries(g));
    g.call(actor, Op::Read, input).map(drop)
}

/// Reads a conversation's summaries, after an account has changed.
pub(super) fn with_summaries(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let entries = json!({ "conversation": chat.name, "include": "accounts", "pages": "all" });
    let (op, input) = g.pick(&[(Op::Read, chat.with("include", "accounts")), (Op::Entries, entries)])?;
    g.call(ADMIN, op, input).map(drop)
}

pub(super) fn list(g: &mut Generator<'_>) -> Option<()> {
    let actor = g.anyone();
    list_as(g, actor)
}

fn list_as(g: &mut Generator<'_>, actor: &'static str) -> Option<()> {
    let mut input = json!({ "limit": feed_limit(g, limits::PAGE_MAX) });
    if g.offers(Capability::Activity) && g.one_in(3) {
        input["order"] = g.pick(&[None, Some("created"), Some("activity"), Some("activity")])?.into();
        input["include"] =
            g.pick(&[None, Some("accounts"), Some("latest_entry"), Some("latest_entry,accounts")])?.into();
    }
    input["pages"] = "all".into();
    g.call(actor, Op::List, input).map(drop)
}

/// A scan stops part of the way, things change on both sides of its cursor, and it goes on.
pub(super) fn interrupted_scan(g: &mut Generator<'_>) -> Option<()> {
    let actor = if g.one_in(4) { ADMIN } else { g.rng.choice(&g.agents).copied()? };
    while g.oracle.world.conversations.len() < 4 {
        let made = g.oracle.moves().len();
        chat::create(g);
        (g.oracle.moves().len() > made).then_some(())?;
    }
    let (world, account) = (&g.oracle.world, g.oracle.world.id_of(actor)?);
    let visible: Vec<_> =
        world.conversations.iter().copied().filter(|it| World::sees(&world.model, account, *it)).collect();
    let until = world.symbol(*g.rng.choice(&visible[..visible.len().div_ceil(2)])?);
    let limit = if g.may_disturb() { g.rng.usize(1..=2) } else { limits::PAGE_MAX };
    let scan = g.call(actor, Op::List, json!({ "limit": limit, "until": { "conversationId": until } }))?;
    for _ in 0..g.rng.usize(..3) {
        let (row, peer) = (g.pick(&visible)?, g.rng.choice(&g.agents).copied()?);
        let chat = g.chat_of(row);
        match g.rng.u8(..6) {
            0 | 1 => chat::put_out(g, &chat, actor).map(drop),
            2 => g.call(ADMIN, Op::Delete, chat.input()).map(drop),
            3 => accounts::swap_role(g, actor),
            _ => g.call(peer, Op::Create, json!({ "accounts": [id(peer), id(actor)] })).map(drop),
        };
    }
    let reader = if g.one_in(4) { g.anyone() } else { actor };
    g.call(reader, Op::List, json!({ "limit": limit, "resume": scan, "pages": "all" }))?;
    if g.rng.bool() { list_as(g, actor) } else { None }
}
