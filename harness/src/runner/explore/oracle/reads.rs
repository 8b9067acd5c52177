//! Claims on what a conversation and its entries read as.

use serde_json::{Value, json};

use super::changes::BIG;
use super::{Case, Oracle};
use crate::contract::{Command, EntriesQuery, Id, Kind, Sequence};
use crate::runner::explore::script::Step;
use crate::workplace::Conversation;

impl Oracle<'_> {
    pub(super) fn read(&self, case: &Case<'_>, step: Step) -> Option<Step> {
        let conversation = self.conversation(case.mv)?;
        let access = match conversation {
            _ if conversation.participants.is_empty() => "empty.admin-reads",
            _ if !conversation.has(case.caller) => "list.admin-sees-all",
            _ => case.op.row().basis,
        };
        let mut step = step.succeeds(access);
        step = match case.command {
            Command::Entries(query) => self.entries(conversation, query, step, access),
            Command::Read { summaries, .. } => {
                let step = self.facts(conversation).into_iter().fold(step, |step, (why, fact)| step.expect(why, fact));
                if summaries { self.summaries(step, conversation.members()) } else { step }
            }
            _ => step,
        };
        Some(if case.watched() { step.claim("notify.no-implicit-ack", json!({ "keeps": "all" })) } else { step })
    }

    fn entries(&self, conversation: &Conversation, query: EntriesQuery, step: Step, access: &'static str) -> Step {
        if query.after > conversation.latest_sequence {
            return step.may_refuse(true).expect("entries.after-exclusive", json!({ "entries": [] }));
        }
        let waiting = conversation.after(query.after);
        let matchers: Vec<Value> = waiting.iter().map(|entry| self.world.entry(conversation, entry)).collect();
        let why = self.notes.get(&conversation.id).and_then(|note| note.entries);
        let why = why.unwrap_or(if conversation.entries.len() == 1 { "create.first-entry" } else { access });
        let step = step.expect(why, json!({ "entries": spread(matchers) }));
        if query.summaries { self.summaries(step, waiting.iter().flat_map(|entry| entry.accounts())) } else { step }
    }

    /// What a conversation shows, read or listed, each with the requirement that says so.
    pub(super) fn facts(&self, conversation: &Conversation) -> Vec<(&'static str, Value)> {
        let note = self.notes.get(&conversation.id).cloned().unwrap_or_default();
        let roster = conversation.members().map(|member| json!({ "accountId": self.world.symbol(member) }));
        let mut facts = vec![
            (note.roster.unwrap_or("membership.roster"), json!({ "participants": roster.collect::<Value>() })),
            ("post.text-exact", json!({ "topic": note.topic })),
        ];
        if let Some(latest) = self.world.sequence(conversation.id, conversation.latest_sequence) {
            let big = conversation.skip_to > Sequence::START;
            let why = note.roster.unwrap_or(if big { BIG } else { "entries.latest-sequence" });
            facts.push((why, json!({ "latestSequence": latest })));
        }
        facts
    }

    /// The standing checks see to it that the right accounts have a summary. These claims are on what each says.
    pub(super) fn summaries(&self, mut step: Step, named: impl Iterator<Item = Id>) -> Step {
        for summary in self.world.model.summaries(named) {
            let Some(handle) = self.world.handle(summary.account_id) else { continue };
            let why = match summary.name.as_deref() {
                _ if summary.state == "removed" => "accounts.removed",
                _ if summary.kind == Kind::Human => "accounts.human-actor",
                None => "accounts.null-name",
                Some(name) if !name.eq_ignore_ascii_case(handle) => "accounts.current-name",
                Some(_) => "accounts.summaries",
            };
            let mut row = json!({ "accountId": format!("${handle}"), "kind": summary.kind, "state": summary.state });
            if !self.terms.existing_accounts {
                row["name"] = json!(summary.name);
            }
            step = step.expect(why, json!({ "accounts": { "contains": row } }));
        }
        step
    }
}

/// Writes each run of a repeated step's entries, such as `$post_4.0.entry`, as one slice of its results.
fn spread(matchers: Vec<Value>) -> Vec<Value> {
    fn numbered(matcher: &Value) -> Option<(&str, usize)> {
        let (name, index) = matcher.as_str()?.strip_suffix(".entry")?.split_once('.')?;
        Some((name, index.parse().ok()?))
    }
    let runs = matchers.chunk_by(|a, b| numbered(a).zip(numbered(b)).is_some_and(|(a, b)| a.0 == b.0));
    let written = runs.map(|run| match numbered(&run[0]) {
        Some((name, 0)) if run.len() > 1 => format!("...{name}.*.entry").into(),
        Some((name, from)) if run.len() > 1 => format!("...{name}.{from}..{}.*.entry", from + run.len()).into(),
        _ => run[0].clone(),
    });
    written.collect()
}
