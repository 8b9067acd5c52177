//! Claims on lists of conversations: whole scans, and those that go on after changes.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Case, Oracle, World};
use crate::contract::{Command, ConversationView, Id, LatestEntry, ListQuery, Reply};
use crate::runner::explore::moves::{STRANGER, root};
use crate::runner::explore::script::Step;

const ACTIVITY: &str = "list.activity";
/// The rows of a list whose details are claimed.
const DETAILED: usize = 3;

/// A scan that stopped part of the way.
#[derive(Debug, Clone)]
pub(super) struct Scan {
    owner: Id,
    /// The rows that it may have shown, whatever the sizes of its pages.
    within_reach: Vec<Id>,
    /// The rows that its owner could see at its start, and ever since.
    kept: Vec<Id>,
    /// How many conversations had been made when it started.
    bound: usize,
    /// Whether an admin has acted against its owner since, so that its next page may be refused.
    curtailed: bool,
}

impl Oracle<'_> {
    pub(super) fn list(&mut self, case: &Case<'_>, step: Step) -> Option<Step> {
        let Command::List(query) = &case.command else { return None };
        if case.mv.actor == STRANGER {
            let whole = case.mv.input.contains_key("pages") && !case.mv.input.contains_key("resume");
            return whole.then(|| step.expect("auth.workplace-isolation", json!({ "conversations": [] })));
        } else if let Some(scan) = case.mv.text("resume") {
            return Some(self.resumed(case, self.scans.get(root(scan)?)?, step));
        }
        let rows = self.every_row(case, query)?;
        let ids: Vec<Id> = rows.iter().map(|row| row.conversation_id).collect();
        let Some(until) = case.mv.input.get("until") else { return Some(self.whole(case, query, &rows, step)) };
        let until = self.world.id(&until["conversationId"])?;
        let reach = ids.iter().position(|id| *id == until)? + query.limit;
        let within_reach = ids.iter().copied().take(reach).collect();
        let bound = self.world.conversations.len();
        self.scans.insert(
            case.mv.name.clone(),
            Scan { owner: case.caller, within_reach, kept: ids, bound, curtailed: false },
        );
        Some(step.succeeds(case.op.row().basis))
    }

    /// The model's answer to the query, as one page.
    fn every_row(&mut self, case: &Case<'_>, query: &ListQuery) -> Option<Vec<ConversationView>> {
        let all = Command::List(ListQuery { limit: usize::MAX, ..query.clone() });
        match self.world.model.apply(case.caller, &all, &mut self.world.source) {
            Ok(Reply::Conversations(page)) => Some(page.conversations),
            _ => None,
        }
    }

    fn whole(&self, case: &Case<'_>, query: &ListQuery, rows: &[ConversationView], step: Step) -> Step {
        let model = &self.world.model;
        let ids = || rows.iter().map(|row| row.conversation_id);
        let optional = case.mv.input.contains_key("order") || case.mv.input.contains_key("include");
        let mut step = step.succeeds(if optional { ACTIVITY } else { case.op.row().basis });
        let mut hidden: BTreeMap<&str, Vec<Id>> = BTreeMap::new();
        for id in self.world.conversations.iter().filter(|id| !World::sees(model, case.caller, **id)) {
            let why = match model.conversations.get(id) {
                None => "delete.admin-only",
                Some(conversation) if conversation.departed.contains(&case.caller) => "departed.no-access",
                Some(_) => "list.member-sees-own",
            };
            hidden.entry(why).or_default().push(*id);
        }
        step = hidden.into_iter().fold(step, |step, (why, ids)| self.lacks(step, why, ids));
        let complete = match () {
            () if self.is_old() => "entries.retention",
            () if query.by_activity => ACTIVITY,
            () if self.scans.values().any(|scan| scan.owner == case.caller) => "list.fresh-scan",
            () if ids().any(|id| !model.conversations[&id].has(case.caller)) => "list.admin-sees-all",
            () => case.op.row().basis,
        };
        step = self.includes(step, complete, ids().collect());
        step = step.expect(self.surplus, json!({ "conversations": { "count": rows.len() } }));
        if rows.len() > 1 {
            let order = if query.by_activity { ACTIVITY } else { "list.order" };
            step = step.expect(order, json!({ "conversations": self.rows(ids()) }));
        }
        let detailed = &rows[rows.len().saturating_sub(DETAILED)..];
        step = detailed.iter().fold(step, |step, row| self.details(step, row));
        let named = detailed.iter().flat_map(|row| row.participants.iter().map(|it| it.account_id));
        if query.summaries { self.summaries(step, named) } else { step }
    }

    fn details(&self, mut step: Step, row: &ConversationView) -> Step {
        let id = row.conversation_id;
        let latest =
            row.latest_entry.as_ref().map(|latest| (ACTIVITY, json!({ "latestEntry": self.latest(id, latest) })));
        for (why, mut fact) in self.facts(&self.world.model.conversations[&id]).into_iter().chain(latest) {
            fact["conversationId"] = self.world.symbol(id);
            step = step.expect(why, json!({ "conversations": { "contains": fact } }));
        }
        step
    }

    /// How a server cuts or tidies an unusual text for its preview is its own business.
    fn latest(&self, conversation: Id, latest: &LatestEntry) -> Value {
        let LatestEntry::Message { sequence, actor_id, preview, truncated, reference_count, .. } = latest else {
            return json!({ "kind": "created", "sequence": "1" });
        };
        let mut matcher = json!({ "kind": "message", "actorId": self.world.symbol(*actor_id) });
        if let Some(sequence) = self.world.sequence(conversation, *sequence) {
            matcher["sequence"] = sequence.into();
        }
        if preview.chars().all(char::is_alphabetic) {
            matcher["truncated"] = json!(truncated);
            matcher["referenceCount"] = json!(reference_count);
            matcher["preview"] = json!({ "starts_with": preview.chars().take(20).collect::<String>() });
        }
        matcher
    }

    fn resumed(&self, case: &Case<'_>, scan: &Scan, step: Step) -> Step {
        let (before, since) = self.world.conversations.split_at(scan.bound);
        let barred = |id: &Id| !scan.within_reach.contains(id) && !World::sees(&self.world.model, case.caller, *id);
        let barred = before.iter().copied().filter(barred).collect();
        if scan.owner != case.caller {
            let why = "list.cursor-no-authority";
            return self.lacks(step.may_refuse(true).succeeds(why), why, barred);
        }
        let step = step.may_refuse(scan.curtailed).succeeds(case.op.row().basis);
        let step = self.lacks(step, "list.upper-bound", since.to_vec());
        let step = self.lacks(step, "list.authority-per-page", barred);
        self.includes(step, case.op.row().basis, scan.kept.clone())
    }

    pub(super) fn note_scans(&mut self, case: &Case<'_>) {
        for scan in self.scans.values_mut().filter(|_| case.op.mutates()) {
            scan.kept.retain(|id| World::sees(&case.after, scan.owner, *id));
            if let Command::Remove { account, .. } | Command::SetRole { account, .. } = case.command {
                scan.curtailed |= account == scan.owner;
            }
        }
    }

    fn rows(&self, ids: impl IntoIterator<Item = Id>) -> Value {
        ids.into_iter().map(|id| json!({ "conversationId": self.world.symbol(id) })).collect()
    }

    fn includes(&self, step: Step, why: &str, ids: Vec<Id>) -> Step {
        step.claim_of(ids, why, |ids| json!({ "expect": { "conversations": { "includes": self.rows(ids) } } }))
    }

    fn lacks(&self, step: Step, why: &str, ids: Vec<Id>) -> Step {
        step.claim_of(ids, why, |ids| {
            json!({ "expect": { "conversations": { "lacks": { "conversationId": one_of(self.world.symbols(ids)) } } } })
        })
    }
}

/// A matcher for any of these values.
pub(super) fn one_of(mut values: Vec<Value>) -> Value {
    if values.len() == 1 { values.swap_remove(0) } else { json!({ "one_of": values }) }
}
