//! Themes on accounts.

use serde_json::{Value, json};

use super::{Generator, chat, id, reads};
use crate::contract::{Capability, Op};
use crate::runner::explore::moves::ADMIN;

pub(super) fn look_up(g: &mut Generator<'_>) -> Option<()> {
    let (actor, other) = (g.anyone(), json!({ "account": id(g.anyone()) }));
    let (op, input) = g.pick(&[(Op::Whoami, Value::Null), (Op::Directory, Value::Null), (Op::Profile, other)])?;
    g.call(actor, op, input).map(drop)
}

/// An agent whose account the admin may change.
fn subject(g: &mut Generator<'_>) -> Option<&'static str> {
    g.rng.choice(&g.agents).copied().filter(|account| may_change(g, account))
}

fn may_change(g: &Generator<'_>, account: &str) -> bool {
    account != ADMIN && g.may_disturb() && g.offers(Capability::AccountAdmin)
}

pub(super) fn rename(g: &mut Generator<'_>) -> Option<()> {
    let account = id(subject(g)?);
    reads::with_summaries(g);
    let profile = g.call(ADMIN, Op::Profile, json!({ "account": account }))?;
    let edit = |name| json!({ "account": account, "revision": format!("{profile}.revision"), "name": name });
    let name = g.pick(&["Reviewer", "Alice", "Zoë 🦉"])?;
    g.call(ADMIN, Op::EditProfile, edit(name))?;
    if g.one_in(4) {
        g.call(ADMIN, Op::EditProfile, edit("Too late"));
    }
    if g.one_in(3) { look_up(g) } else { reads::with_summaries(g) }
}

pub(super) fn change_role(g: &mut Generator<'_>) -> Option<()> {
    let account = subject(g)?;
    swap_role(g, account)?;
    if g.one_in(4) {
        g.call(account, Op::Whoami, Value::Null);
    }
    let chat = g.chat()?;
    reads::by(g, &chat, account)
}

/// Makes a member an admin, or the reverse.
pub(super) fn swap_role(g: &mut Generator<'_>, account: &'static str) -> Option<()> {
    may_change(g, account).then_some(())?;
    let current = g.call(ADMIN, Op::Role, json!({ "account": id(account) }))?;
    let role = if g.oracle.world.model.administers(g.oracle.world.id_of(account)?) { "member" } else { "admin" };
    let input = json!({ "account": id(account), "revision": format!("{current}.revision"), "role": role });
    g.call(ADMIN, Op::SetRole, input).map(drop)
}

/// An agent leaves its conversations and then the workplace. It stays in the cast, to try what it no longer may.
pub(super) fn remove(g: &mut Generator<'_>) -> Option<()> {
    let account = subject(g).filter(|account| g.agents[2..].contains(account))?;
    let chats = g.oracle.world.conversations.iter().map(|it| g.chat_of(*it));
    let own: Vec<_> = chats.filter(|chat| chat.members.contains(&account)).collect();
    for chat in own.iter().take(4) {
        chat::put_out(g, chat, account);
    }
    g.call(ADMIN, Op::RemoveAccount, json!({ "account": id(account) }))?;
    g.agents.retain(|agent| *agent != account);
    g.onlookers.push(account);
    reads::with_summaries(g);
    let chat = g.chat()?;
    let actor = g.pick(&chat.members)?;
    g.call(actor, Op::Add, chat.with("accounts", [id(account)])).map(drop)
}
