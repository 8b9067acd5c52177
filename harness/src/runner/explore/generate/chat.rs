//! Themes that change conversations.

use serde_json::{Value, json};

use super::{Chat, Generator, Theme, id, inboxes, reads, values};
use crate::contract::{Capability, Op, limits};
use crate::runner::explore::moves::{ADMIN, Action, CROWD, CROWD_SIZE, Finale, Manner, Move};

pub(super) fn create(g: &mut Generator<'_>) -> Option<()> {
    let mut agents = g.agents.clone();
    g.rng.shuffle(&mut agents);
    agents.truncate(g.rng.usize(2..=agents.len()));
    let actor = if g.one_in(15) { g.anyone() } else { g.pick(&agents)? };
    let mut accounts: Vec<String> = agents.into_iter().map(id).collect();
    if g.one_in(15) {
        accounts.push(unfit_account(g));
    }
    let input = json!({ "accounts": accounts, "topic": values::topic(g) });
    change(g, actor, Op::Create, input);
    g.focus = g.oracle.world.conversations.last().copied();
    Some(())
}

/// Makes a change, now and then several times at once, and often looks at what it did.
fn change(g: &mut Generator<'_>, actor: &'static str, op: Op, input: Value) -> Option<Move> {
    let mut mv = g.draft(actor, Action::Call(op), input);
    if g.one_in(16) {
        mv.manner = Manner::Overlapping;
    }
    g.make(mv.clone())?;
    if g.one_in(5) {
        reads::any(g);
    }
    Some(mv)
}

/// An ID that probably can't take part.
fn unfit_account(g: &mut Generator<'_>) -> String {
    let onlooker = g.rng.choice(&g.onlookers).copied().filter(|_| g.rng.bool());
    id(onlooker.unwrap_or("fresh"))
}

pub(super) fn post(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let actor = g.actor_in(&chat);
    post_as(g, &chat, actor).map(drop)
}

pub(super) fn post_as(g: &mut Generator<'_>, chat: &Chat, actor: &'static str) -> Option<Move> {
    let input = chat.with("text", values::text(g));
    change(g, actor, Op::Post, input)
}

pub(super) fn add(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let mut accounts: Vec<String> = match g.rng.u8(..8) {
        0 => vec![unfit_account(g)],
        1 => vec![id(g.pick(&chat.outside)?), unfit_account(g)],
        2 => vec![id(g.pick(&chat.members)?)],
        3 | 4 => g.agents.clone().into_iter().filter(|_| !g.one_in(3)).map(id).collect(),
        _ => vec![id(g.pick(&chat.outside)?)],
    };
    g.rng.shuffle(&mut accounts);
    let actor = g.actor_in(&chat);
    change(g, actor, Op::Add, chat.with("accounts", accounts)).map(drop)
}

pub(super) fn depart(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let account = g.actor_in(&chat);
    if g.one_in(6) {
        // Mostly a member, who may not, even when it names itself.
        let actor = g.actor_in(&chat);
        return change(g, actor, Op::Remove, chat.with("account", id(account))).map(drop);
    }
    put_out(g, &chat, account).map(drop)
}

/// Leaving and removal are separate code on a server, so either will do.
pub(super) fn put_out(g: &mut Generator<'_>, chat: &Chat, account: &'static str) -> Option<Move> {
    match g.overseer() {
        overseer if overseer != account && g.rng.bool() => {
            change(g, overseer, Op::Remove, chat.with("account", id(account)))
        }
        _ => change(g, account, Op::Leave, chat.input()),
    }
}

fn bring_in(g: &mut Generator<'_>, chat: &Chat, account: &'static str) -> Option<Move> {
    let members = g.chat_of(chat.id).members;
    let actor = g.pick(&members)?;
    change(g, actor, Op::Add, chat.with("accounts", [id(account)]))
}

pub(super) fn delete(g: &mut Generator<'_>) -> Option<()> {
    let (chat, actor) = (g.chat()?, g.overseer());
    g.call(actor, Op::Delete, chat.input())?;
    if g.rng.bool() { retry(g) } else { reads::any(g) }
}

/// An agent goes, misses something, and is added back.
pub(super) fn come_back(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let account = g.pick(&chat.members)?;
    put_out(g, &chat, account)?;
    if g.rng.bool() {
        post(g);
    }
    bring_in(g, &chat, account)?;
    reads::by(g, &chat, account)
}

/// All go, or all but one; then someone tries to carry on.
pub(super) fn desert(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    for member in chat.members.iter().skip(g.rng.usize(..2)) {
        put_out(g, &chat, member);
    }
    g.pick(&[post, add, reads::entries, retry, delete])?(g)
}

/// Someone who does not take part tries each way in.
pub(super) fn intrude(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let actor = g.pick(&[chat.outside.as_slice(), &g.onlookers].concat())?;
    for _ in 0..3 {
        let (op, input) = g.pick(&[
            (Op::Read, chat.input()),
            (Op::Read, chat.with("include", "accounts")),
            (Op::Entries, json!({ "conversation": chat.name, "include": "accounts", "pages": "all" })),
            (Op::Entries, json!({ "conversation": chat.name, "after": "1", "pages": "all" })),
            (Op::Post, chat.with("text", "Let me in")),
            (Op::Add, chat.with("accounts", [id(actor)])),
        ])?;
        g.call(actor, op, input);
    }
    Some(())
}

/// Sends an earlier operation again: mostly as it was, else with other input or from another account.
pub(super) fn retry(g: &mut Generator<'_>) -> Option<()> {
    let earlier: Vec<&Move> = g.oracle.moves().iter().filter(|mv| mv.text("operation").is_some()).collect();
    let mut first = (*g.rng.choice(&earlier)?).clone();
    match g.rng.u8(..16) {
        0 => first.actor = g.anyone(),
        1 | 2 => {
            let others = [("text", json!("Other")), ("topic", json!("Other")), ("conversation", g.chat()?.name)];
            let (name, other) = others.into_iter().find(|(name, _)| first.input.contains_key(*name))?;
            first.input[name] = other;
        }
        _ => {}
    }
    repeat(g, first)
}

fn repeat(g: &mut Generator<'_>, first: Move) -> Option<()> {
    let name = g.draft(first.actor, first.action, Value::Null).name;
    let manner = if g.one_in(3) { Manner::Plain } else { Manner::Watched };
    g.make(Move { name, manner, ..first }).map(drop)
}

/// An add or a departure, a no-op or not, is repeated after its opposite.
pub(super) fn retry_after_undoing(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let account = g.rng.choice(&g.agents).copied()?;
    let joins = g.rng.bool();
    let mut step = |joins| if joins { bring_in(g, &chat, account) } else { put_out(g, &chat, account) };
    let first = step(joins)?;
    step(!joins)?;
    repeat(g, first)
}

/// Enough messages or conversations for several pages, and for sequences to gain a digit.
pub(super) fn bulk(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat().filter(|_| g.oracle.moves().iter().filter(|mv| mv.times > 1).count() < 2)?;
    let actor = g.pick(&chat.members)?;
    let (op, input) = match g.rng.u8(..4) {
        0 => (Op::Create, json!({ "accounts": chat.members.iter().copied().map(id).collect::<Value>() })),
        _ => (Op::Post, chat.with("text", "One of many")),
    };
    let (most, default) = (limits::PAGE_MAX, limits::PAGE_DEFAULT);
    let times =
        g.pick(&[8, 11, default - 1, default, default + 1, most - 1, most + 2, limits::NOTIFICATIONS_MAX + 2])?;
    let mut mv = Move { times, manner: Manner::Plain, ..g.draft(actor, Action::Call(op), input) };
    mv.input.shift_remove("operation");
    g.make(mv)?;
    let after: [Theme; 3] = match op {
        Op::Create => [reads::list, inboxes::status, inboxes::catch_up],
        _ => [reads::entries, reads::entries, retry],
    };
    after.into_iter().for_each(|theme| _ = theme(g));
    Some(())
}

/// A conversation at its limit of participants, one under or one over.
pub(super) fn crowd(g: &mut Generator<'_>) -> Option<()> {
    let first = g.may_disturb() && !g.oracle.world.handles.contains(&CROWD) && g.one_in(3);
    let agents = first.then(|| [g.agents[0], g.agents[1]])?;
    let crowd = format!("...${CROWD}.0..{}", CROWD_SIZE - g.rng.usize(..3));
    g.call(agents[0], Op::Create, json!({ "accounts": [id(agents[0]), crowd, id(agents[1])] }))?;
    let chat = g.chat_of(*g.oracle.world.conversations.last()?);
    let newcomers = [id(ADMIN), id(&format!("{CROWD}.{}", CROWD_SIZE - 1))];
    for together in newcomers.chunks(g.rng.usize(1..=2)) {
        g.call(agents[1], Op::Add, chat.with("accounts", together));
    }
    post_as(g, &chat, agents[0]);
    inboxes::list_as(g, agents[1]);
    reads::by(g, &chat, agents[0])
}

pub(super) fn big_sequence(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat().filter(|_| g.offers(Capability::Sequences))?;
    let next = g.pick(&[(1_u64 << 31) - 1, (1 << 53) - 1, (1 << 53) + 1, 10_u64.pow(18) - 1, (1 << 62) + 1])?;
    let mv = g.draft(g.agents[0], Action::NextSequence, chat.with("next", next.to_string()));
    g.make(mv)?;
    for _ in 0..3 {
        g.pick(&[post, post, add, depart])?(g);
    }
    reads::entries(g)
}

pub(super) fn finale(g: &mut Generator<'_>) -> Option<()> {
    let chat = g.chat()?;
    let actor = g.pick(&chat.members)?;
    let world = &g.oracle.world;
    let long =
        world.model.conversations.get(&chat.id)?.entries.len().max(world.conversations.len()) > limits::PAGE_DEFAULT;
    let mut times = 1;
    let (finale, input) = match g.rng.u8(..24) {
        _ if long && g.rng.bool() => (Finale::DefaultPage, chat.input()),
        0 | 1 => (Finale::Writers, chat.input()),
        2 | 3 => (Finale::Churn, chat.input()),
        4 | 5 => (Finale::RacingAck, chat.input()),
        6 if g.may_disturb() => (Finale::RacingAck, chat.with("batch", true)),
        7..=10 => (Finale::Drain, chat.input()),
        11 => {
            let bytes = limits::PAGE_BYTES + g.pick(&[1, 1, 200_000])?;
            let (with, include) = (g.pick(&["x", "é", "\""])?, g.rng.bool().then_some("accounts"));
            (Finale::Fill, json!({ "conversation": chat.name, "bytes": bytes, "with": with, "include": include }))
        }
        15 => {
            let count = g.pick(&[1, 2, 3, limits::REFERENCES])?;
            (Finale::References, values::with_references(g, &chat, count))
        }
        12..=14 if g.offers(Capability::Wakes) && g.may_disturb() => {
            times = g.pick(&[1, 2, limits::ENDPOINTS, limits::ENDPOINTS])?;
            let mut causes = vec!["post", "own post", "create", "test", "inspection", "surplus", "intruder"];
            if g.offers(Capability::Clock) {
                causes.extend(["failure", "two posts", "two posts"]);
            }
            let (cause, gap) = (g.pick(&causes)?, g.pick(&["1s", "30s", "52s"])?);
            let (bearer, batch) = (g.rng.bool().then_some(true), g.rng.bool().then_some(true));
            let input =
                json!({ "conversation": chat.name, "cause": cause, "gap": gap, "bearer": bearer, "batch": batch });
            (Finale::Wakes, input)
        }
        _ => return None,
    };
    let mv = Move { times, ..g.draft(actor, Action::Finale(finale), input) };
    g.make(mv).map(drop)
}
