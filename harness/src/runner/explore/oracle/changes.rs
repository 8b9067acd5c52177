//! Claims on the changes that the model carries out in a conversation.

use serde_json::{Map, Value, json};

use super::{Case, Note, Oracle};
use crate::contract::{Command, Id, Op, Sequence, limits};
use crate::runner::explore::moves::Move;
use crate::runner::explore::script::Step;
use crate::workplace::{Conversation, Source};

pub(super) const BIG: &str = "entries.big-sequences";

impl Oracle<'_> {
    pub(super) fn change(&self, case: &Case<'_>, step: Step) -> Option<Step> {
        let Command::Create { accounts, .. } = &case.command else {
            return self.change_of(self.conversation(case.mv)?, case, step);
        };
        let step = step.succeeds(case.op.row().basis).expect("create.first-entry", json!({ "sequence": "1" }));
        if !case.watched() {
            return Some(step);
        }
        // The creator may be notified, or not.
        let outside =
            self.world.handles_of(self.world.model.accounts.keys().copied().filter(|it| !accounts.contains(it)));
        Some(self.notifies(case, step, "notify.added").claim_of(outside, "notify.added", silent))
    }

    fn change_of(&self, conversation: &Conversation, case: &Case<'_>, step: Step) -> Option<Step> {
        let Some(entry) = case.reply.entry() else { return Some(self.without_entry(case, step)) };
        let alone = conversation.participants.len() == 1;
        let (outcome, content) = match &case.command {
            Command::Post { .. } if alone => ("alone.still-active", "post.actor"),
            Command::Post { text, .. } if is_awkward(text.as_str()) => ("post.text-limits", "post.actor"),
            Command::Post { .. } => ("post.actor", "post.actor"),
            Command::Add { accounts, .. } => {
                let content = if accounts.len() > entry.affected.len() { "add.partial" } else { "add.by-participant" };
                let unless_returning = if alone { "alone.still-active" } else { content };
                if returns(conversation, &entry.affected) {
                    ("readd.not-a-ban", content)
                } else {
                    (unless_returning, content)
                }
            }
            Command::Leave { .. } => ("leave.self", "leave.self"),
            // Whether an admin who removes itself has left or was removed, no source says.
            Command::Remove { account, .. } if *account == case.caller => return None,
            _ => ("remove.admin-only", "entries.system"),
        };
        let mut step = step.succeeds(outcome).expect(content, json!({ "entry": self.world.describe(entry) }));

        if entry.sequence == conversation.skip_to && case.mv.times == 1 {
            step = step.expect(BIG, json!({ "entry": { "sequence": entry.sequence } }));
        }
        Some(if case.watched() { self.who_hears(conversation, case, step) } else { step })
    }

    /// A deletion, or a no-op.
    fn without_entry(&self, case: &Case<'_>, step: Step) -> Step {
        if case.op == Op::Delete {
            let step = step.expect(case.op.row().basis, json!({ "state": "deleted" }));
            return if case.watched() { step.claim("notify.no-implicit-ack", json!({ "keeps": "all" })) } else { step };
        }
        let step = step.may_refuse(case.op != Op::Add).expect(no_op(case.op), json!({ "changed": false }));
        if case.watched() { step.claim(no_op(case.op), json!({ "effect": "none" })) } else { step }
    }

    fn who_hears(&self, conversation: &Conversation, case: &Case<'_>, step: Step) -> Step {
        let handles = |ids: &mut dyn Iterator<Item = Id>| self.world.handles_of(ids);
        match &case.command {
            Command::Post { .. } => {
                let departed = handles(&mut conversation.departed.iter().copied());
                let step = step.claim("notify.own-post", json!({ "keeps": [case.mv.actor] }));
                let step = step.claim_of(departed, "departed.no-notifications", silent);
                self.notifies(case, step, "notify.message").claim("notify.message", json!({ "silent": "others" }))
            }
            Command::Add { accounts, .. } => {
                let named = handles(&mut conversation.members().filter(|member| accounts.contains(member)));
                let rest = handles(&mut conversation.members().filter(|member| !accounts.contains(member)));
                let told = if returns(conversation, accounts) { "readd.notifies" } else { "notify.added" };
                let step = self.notifies(case, step, told).claim_of(named, "add.partial", silent);
                step.claim_of(rest, "membership.join-silent", silent)
            }
            _ => step
                .claim("membership.departure-silent", json!({ "silent": "all" }))
                .claim("notify.no-implicit-ack", json!({ "keeps": "all" })),
        }
    }

    fn notifies(&self, case: &Case<'_>, step: Step, requirement: &str) -> Step {
        let told = case.notices.iter().filter_map(|it| Some((self.world.handle(it.account)?.into(), json!(it.reason))));
        step.claim_of(told.collect(), requirement, |told| json!({ "notifies": Map::from_iter(told) }))
    }

    /// Notes what a later difference in the conversation would break.
    pub(super) fn note_change(&mut self, case: &Case<'_>) {
        let Some(id) = case.conversation().filter(|_| case.op.mutates()) else { return };
        let Some(conversation) = self.world.model.conversations.get(&id) else {
            let topic = case.mv.input.get("topic").cloned().unwrap_or_default();
            self.notes.insert(id, Note { topic, ..Note::default() });
            return self.note_overlap(case, id);
        };
        let note = self.notes.entry(id).or_default();
        note.last_members = conversation.members().collect();
        (note.entries, note.roster) = match (case.op, case.reply.entry()) {
            (op, None) => (Some(no_op(op)), Some(no_op(op))),
            (_, Some(_)) if conversation.skip_to > Sequence::START => (Some(BIG), None),
            (Op::Post, Some(_)) => (None, note.roster),
            (Op::Add, Some(entry)) if returns(conversation, &entry.affected) => (Some("readd.history"), None),
            (Op::Add, Some(_)) => (Some("entries.system"), None),
            (_, Some(_)) => (Some("departed.attribution"), None),
        };
        self.note_overlap(case, id);
    }

    /// Only once, since a server with gaps may be anywhere above the model afterwards.
    pub(super) fn next_sequence(&mut self, mv: &Move) -> Option<Step> {
        let id = self.conversation(mv).filter(|conversation| conversation.skip_to == Sequence::START)?.id;
        self.world.model.conversations.get_mut(&id)?.skip_to = mv.text("next")?.parse().ok()?;
        Some(Step::new(json!({ "next_sequence": mv.input })))
    }

    /// No source says how long cursors and notification IDs last, so none is used again afterwards.
    pub(super) fn clock(&mut self, mv: &Move) -> Option<Step> {
        let days = mv.input.get("days")?.as_i64()?;
        self.world.source.days += days;
        self.scans.clear();

        let now = self.world.source.now();
        self.age_inboxes(now);
        if self.is_old() {
            self.notes.values_mut().for_each(|note| note.entries = Some("entries.retention"));
        }
        Some(Step::new(json!({ "clock": crate::evidence::counted(days as usize, "day") })))
    }

    /// Whether the workplace has outlived the window of notifications.
    pub(super) fn is_old(&self) -> bool {
        self.world.source.days >= limits::NOTIFICATION_DAYS as i64
    }
}

/// The requirement that a no-op of this operation keeps.
pub(super) fn no_op(op: Op) -> &'static str {
    if op == Op::Add { "add.no-op" } else { "membership.no-op" }
}

/// Whether any of these accounts took part before, and does not now.
fn returns(conversation: &Conversation, accounts: &[Id]) -> bool {
    accounts.iter().any(|account| conversation.departed.contains(account))
}

/// Whether a server that refuses this text is more likely wrong about text than about posting.
fn is_awkward(text: &str) -> bool {
    text.len() > limits::TOPIC_BYTES || !text.starts_with(|first: char| first.is_ascii_alphabetic())
}

fn silent(handles: Vec<&str>) -> Value {
    json!({ "silent": handles })
}
