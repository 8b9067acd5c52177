//! The set pieces that end a scenario. The concurrent ones are judged on their history, since any order is legal.

use serde_json::{Value, json};

use super::Oracle;
use super::inboxes::Ground;
use crate::contract::{Id, Kind, limits};
use crate::runner::explore::moves::{Finale, Move};
use crate::runner::explore::script::Step;
use crate::workplace::Conversation;

const NO_GAPS: &str = "entries.no-gaps-under-load";
/// Lanes on which each writer posts.
const LANES: usize = 3;
/// Messages on each of those lanes, and rounds of a racing acknowledgement.
const ROUNDS: usize = 4;

impl Oracle<'_> {
    /// The actor of a finale takes part in its conversation, and stays.
    pub(super) fn finale(&self, mv: &Move, finale: Finale) -> Option<Vec<Step>> {
        let actor = self.world.id_of(mv.actor)?;
        let conversation = self.conversation(mv).filter(|conversation| conversation.has(actor))?;
        let others = self.world.handles_of(conversation.members().filter(|member| *member != actor));
        match finale {
            Finale::Writers => Some(self.writers(mv, conversation, &others)),
            Finale::Churn => self.churn(mv, conversation, &others),
            Finale::RacingAck => Some(racing_ack(mv, others.first()?)),
            Finale::Fill => (conversation.entries.len() < limits::PAGE_DEFAULT).then(|| fill(mv)),
            Finale::Drain => self.drain(mv, actor),
            Finale::DefaultPage if conversation.entries.len() > limits::PAGE_DEFAULT => {
                Some(default_page(mv, "entries", mv.input.clone().into()))
            }
            Finale::DefaultPage => (self.world.conversations.len() > limits::PAGE_DEFAULT
                && !self.terms.existing_accounts)
                .then(|| default_page(mv, "list", json!({}))),
            Finale::References => Some(references(mv)),
            Finale::Wakes => {
                let other = others.first()?;
                super::wakes::wakes(mv, other, self.world.model.administers(self.world.id_of(other)?))
            }
        }
    }

    fn writers(&self, mv: &Move, conversation: &Conversation, others: &[&str]) -> Vec<Step> {
        let authors: Vec<&str> = std::iter::once(mv.actor).chain(others.iter().copied()).take(2).collect();
        let lanes = authors.iter().map(|author| json!({ "copies": LANES, "steps": [posts(mv, author)] }));
        followed(mv, lanes.collect(), conversation.entries.len() + authors.len() * LANES * ROUNDS)
    }

    /// Each outsider is added twice at once, so one of the two adds must be a no-op.
    fn churn(&self, mv: &Move, conversation: &Conversation, leavers: &[&str]) -> Option<Vec<Step>> {
        let agents = self.world.model.accounts.values().filter(|it| it.is_active() && it.kind == Kind::Agent);
        let newcomers = self.world.handles_of(
            agents.map(|it| it.id).filter(|id| !conversation.has(*id) && !conversation.departed.contains(id)),
        );
        (conversation.participants.len() == leavers.len() + 1).then_some(())?;
        let chat = &mv.input["conversation"];
        let mut lanes = vec![posts(mv, mv.actor)];
        lanes.extend(newcomers.iter().map(|newcomer| {
            json!({ "as": mv.actor, "add": { "conversation": chat, "accounts": [format!("${newcomer}")] }, "copies": 2 })
        }));
        lanes.extend(leavers.iter().map(|leaver| json!({ "as": leaver, "leave": { "conversation": chat } })));
        let mut steps = followed(mv, lanes, conversation.entries.len() + ROUNDS + newcomers.len() + leavers.len());
        let roster = newcomers.iter().chain([&mv.actor]).map(|it| json!({ "accountId": format!("${it}") }));
        let read = Step::new(json!({ "as": mv.actor, "read": { "conversation": chat } }));
        steps.insert(1, read.expect("membership.roster", json!({ "participants": roster.collect::<Value>() })));
        Some(steps)
    }

    fn drain(&self, mv: &Move, actor: Id) -> Option<Vec<Step>> {
        let inbox = &self.world.model.accounts[&actor].inbox;
        let unread = self.world.conversations.iter().filter(|id| {
            matches!(self.inboxes.ground(actor, **id), Ground::Firm(_)) && inbox.about(**id).is_some_and(|it| !it.read)
        });
        let rows: Vec<Value> = unread.map(|id| json!({ "subject": { "id": self.world.symbol(*id) } })).collect();
        (rows.len() > 1).then_some(())?;
        let begin = json!({ "limit": 1, "until": { "one_of": rows } });
        let ack = json!({ "notification": "$shown.id", "through": "$shown.position" });
        let rest = json!({ "limit": 1, "resume": "$begun", "pages": "all" });
        Some(vec![
            Step::new(json!({ "as": mv.actor, "notifications": begin, "save": "begun" })),
            Step::new(json!({ "as": mv.actor, "ack": ack, "for": { "shown": "$begun.notifications" } })),
            Step::new(json!({ "as": mv.actor, "notifications": rest }))
                .expect("notify.pages", json!({ "notifications": { "includes": rows } })),
        ])
    }
}

fn posts(mv: &Move, author: &str) -> Value {
    json!({ "as": author, "post": { "conversation": mv.input["conversation"], "text": "At once" }, "times": ROUNDS })
}

/// Runs the lanes beside a reader who keeps resuming, and who must end up with each of `count` entries.
fn followed(mv: &Move, mut lanes: Vec<Value>, count: usize) -> Vec<Step> {
    let chat = &mv.input["conversation"];
    lanes.push(json!({ "as": mv.actor, "follow": { "conversation": chat }, "save": "followed" }));
    let all = json!({ "conversation": chat, "limit": limits::PAGE_MAX, "pages": "all" });
    vec![
        Step::new(json!({ "together": lanes })).succeeds(NO_GAPS),
        Step::new(json!({ "as": mv.actor, "entries": all, "save": "all" }))
            .expect(NO_GAPS, json!({ "entries": { "count": count } })),
        Step::new(json!({ "value": "$followed.entries" })).expect(NO_GAPS, "$all.entries"),
    ]
}

fn racing_ack(mv: &Move, author: &str) -> Vec<Step> {
    let chat = json!({ "conversation": mv.input["conversation"] });
    let post = json!({ "as": author, "post": { "conversation": mv.input["conversation"], "text": "At once" } });
    let look = Step::new(json!({ "as": mv.actor, "notification": chat }));
    let (observe, ack, why) = match mv.input.get("batch") {
        None => {
            let ack = json!({ "as": mv.actor, "ack": { "notification": "$before.id", "through": "$before.position" } });
            (look.clone(), ack, "ack.keeps-newer")
        }
        Some(_) => {
            let ack = json!({ "as": mv.actor, "ack_all": { "through": "$before.position" } });
            (Step::new(json!({ "as": mv.actor, "status": {} })), ack, "ack.batch")
        }
    };
    let race = Step::new(json!({ "together": [ack, post] }));
    let round = [observe.with("save", "before"), race, look.expect(why, json!({ "read": false }))].map(Value::from);
    vec![Step::new(post), Step::new(json!({ "times": ROUNDS, "steps": round })).succeeds(why)]
}

/// A standing check holds the stored message to the one that was returned.
fn references(mv: &Move) -> Vec<Step> {
    let all = json!({ "conversation": mv.input["conversation"], "limit": limits::PAGE_MAX, "pages": "all" });
    let post = Step::new(json!({ "as": mv.actor, "post": mv.input })).may_refuse(true);
    vec![
        post.expect("post.references", json!({ "entry": { "references": mv.input["references"] } })),
        Step::new(json!({ "as": mv.actor, "entries": all })),
    ]
}

fn fill(mv: &Move) -> Vec<Step> {
    let mut read = json!({ "conversation": mv.input["conversation"], "limit": limits::PAGE_MAX, "pages": "all" });
    let mut why = "entries.size-limit";
    if let Some(include) = mv.input.get("include") {
        (read["include"], why) = (include.clone(), "accounts.size-limit");
    }
    vec![
        Step::new(json!({ "as": mv.actor, "fill": mv.input, "save": "filled" })),
        Step::new(json!({ "as": mv.actor, "entries": read })).expect(why, json!({ "entries": "$filled.entries" })),
    ]
}

/// Short pages are legal, so a smaller default shows only beside what `limit=20` always gives.
fn default_page(mv: &Move, action: &str, mut input: Value) -> Vec<Step> {
    let read = |input: &Value, name| Step::new(json!({ "as": mv.actor, action: input, "times": 8, "save": name }));
    input["pages"] = 2.into();
    let unasked = read(&input, "unasked");
    input["limit"] = limits::PAGE_DEFAULT.into();
    let sizes = json!({ "withNoLimit": "$unasked.*.pages", "withLimit20": "$asked.*.pages" });
    let alike = json!([
        { "withNoLimit": { "contains": { "one_of": [[input["limit"], input["limit"]], "$asked.0.pages"] } } },
        { "withLimit20": { "contains": { "not": "$asked.0.pages" } } },
    ]);
    vec![
        unasked,
        read(&input, "asked"),
        Step::new(json!({ "value": sizes })).expect("page.default", json!({ "one_of": alike })),
    ]
}
