//! Claims on operations that are sent again, later or at once.

use serde_json::json;

use super::{Case, Oracle};
use crate::contract::{Command, Id, Op, Reply};
use crate::runner::explore::moves::{Manner, Move};
use crate::runner::explore::script::Step;

const CONCURRENT: &str = "operation.concurrent";
/// Copies of an operation that are sent at once.
const COPIES: usize = 6;

/// What became of an operation's first attempt.
#[derive(Debug, Clone)]
pub(super) enum Used {
    /// It made an entry.
    Changed(Move),
    /// It was an add that changed nothing.
    NoOp(Move),
    /// It was a no-op that a server may have refused, and so not remembered.
    Doubtful(Move),
    /// It was refused, so a server may remember it or not.
    Spent,
}

impl Used {
    /// Whether every server must know this move's operation.
    pub(super) fn is_firm_for(&self, mv: &Move) -> bool {
        matches!(self, Self::Changed(first) | Self::NoOp(first) if first.actor == mv.actor)
    }
}

impl Oracle<'_> {
    pub(super) fn remember_operation(&mut self, case: &Case<'_>) {
        let Some(name) = case.mv.text("operation") else { return };
        let used = match (case.op, &case.reply) {
            (Op::Add, Reply::Membership { changed: false, .. }) => Used::NoOp,
            (_, Reply::Membership { changed: false, .. }) => Used::Doubtful,
            _ => Used::Changed,
        };
        self.operations.insert(name.to_owned(), used(case.mv.clone()));
    }

    pub(super) fn retry(&mut self, case: &Case<'_>) -> Option<Vec<Step>> {
        let step = self.step(case.mv, case.op);
        let (first, requirement) = match self.operations.get(case.mv.text("operation")?)? {
            _ if !matches!(case.mv.manner, Manner::Plain | Manner::Watched) => return None,
            Used::Changed(first) if first.actor != case.mv.actor => {
                let step = borrowed(case, first, step)?;
                return self.end_with(vec![step]);
            }
            Used::Doubtful(first) if first.actor == case.mv.actor => {
                let steps = doubtful(case, first, step);
                return self.end_with(steps);
            }
            Used::Changed(first) if self.was_undone(case) => (first, "readd.fresh-action"),
            Used::Changed(first) => (first, "operation.replay"),
            Used::NoOp(first) if first.actor == case.mv.actor => (first, "operation.no-op-durable"),
            _ => return None,
        };
        let saved = format!("${}", first.name);
        let same = if case.op == Op::Create { json!({ "conversationId": saved }) } else { json!(saved) };
        let comparable = first.manner != Manner::Overlapping;
        let step = step.may_refuse(self.lost_the_right(case));
        let (mut step, requirement) = match case.reply {
            Reply::Deleted { .. } => (step.expect("delete.retry", json!({ "state": "deleted" })), "delete.retry"),
            _ if comparable => (step.succeeds(requirement).expect("operation.same-result", same), requirement),
            _ => (step.succeeds(requirement), requirement),
        };
        if case.watched() {
            step = step.claim(requirement, json!({ "effect": "none" }));
        }
        self.allows(&step).then_some(())?;
        self.blame_later(case.op, case.conversation()?, requirement);
        Some(vec![step])
    }

    /// Whether the membership that an operation made has been changed back since.
    fn was_undone(&self, case: &Case<'_>) -> bool {
        let Some((conversation, entry)) = self.conversation(case.mv).zip(case.reply.entry()) else { return false };
        entry.affected.iter().any(|account| conversation.has(*account) != (case.op == Op::Add))
    }

    /// A server may check access before it looks for the operation.
    fn lost_the_right(&self, case: &Case<'_>) -> bool {
        let model = &self.world.model;
        let Some(id) = case.conversation() else { return true };
        let takes_part = match model.conversations.get(&id) {
            Some(conversation) => conversation.has(case.caller),
            None => self.notes.get(&id).is_some_and(|note| note.last_members.contains(&case.caller)),
        };
        let gone = |account: &Id| model.accounts.get(account).is_none_or(|account| !account.is_active());
        match &case.command {
            Command::Remove { account, .. } => !model.administers(case.caller) || gone(account),
            Command::Create { accounts, .. } | Command::Add { accounts, .. } => {
                !takes_part || accounts.iter().any(gone)
            }
            _ => !takes_part,
        }
    }

    /// Whatever differs in this conversation from now on is taken for the effect of a call that should have had none.
    fn blame_later(&mut self, op: Op, conversation: Id, requirement: &'static str) {
        let note = self.notes.entry(conversation).or_default();
        (note.entries, note.roster) = (Some(requirement), Some(requirement));
        self.inboxes.touch_all(&self.world, conversation, requirement);
        if op == Op::Create {
            self.surplus = requirement;
        }
    }

    /// A server may turn away an attempt while another is in flight, so a calm retry ends the round.
    pub(super) fn overlapping(&self, case: &Case<'_>, step: Step) -> Option<Vec<Step>> {
        let changes = case.op == Op::Create || case.reply.entry().is_some();
        (changes && case.mv.text("operation").is_some()).then_some(())?;
        // Where the call is unusual in itself, that is the likelier cause of a refusal.
        let unusual = step.claims.first().map(|claim| claim.requirement.clone()).filter(|id| id != case.op.row().basis);
        let calm = Step { claims: Vec::new(), ..step };
        let mut copies = calm.clone().with("copies", COPIES).may_refuse(true).succeeds(CONCURRENT);
        copies.keys.shift_remove("save");
        Some(vec![
            copies,
            calm.may_refuse(case.op == Op::Leave).succeeds(unusual.as_deref().unwrap_or("operation.replay")),
        ])
    }

    pub(super) fn note_overlap(&mut self, case: &Case<'_>, conversation: Id) {
        if case.mv.manner == Manner::Overlapping {
            self.blame_later(case.op, conversation, CONCURRENT);
        }
    }
}

/// Another account's operation ID may be refused or taken as new.
fn borrowed(case: &Case<'_>, first: &Move, step: Step) -> Option<Step> {
    let own = match case.op {
        Op::Create => json!({ "conversationId": { "not": format!("${}", first.name) } }),
        Op::Post => json!({ "entry": { "actorId": format!("${}", case.mv.actor) } }),
        _ => return None,
    };
    Some(step.may_refuse(true).expect("operation.per-account", own))
}

/// A first attempt that was refused is no operation yet, so its repeat may take effect.
fn doubtful(case: &Case<'_>, first: &Move, step: Step) -> Vec<Step> {
    let both = json!({ "value": { "first": format!("${}", first.name), "retry": format!("${}", case.mv.name) } });
    let durable = json!({ "one_of": [{ "retry": { "not": { "changed": true } } }, { "first": null }] });
    vec![step.may_refuse(true), Step::new(both).expect("operation.no-op-durable", durable)]
}
