//! Claims on the calls that the model refuses, and on those that are spoiled on purpose.

use serde_json::{Map, Value, json};

use super::retries::Used;
use super::{Case, Oracle, World};
use crate::contract::{Kind, Op, Place, Refusal};
use crate::runner::explore::moves::{Manner, Move, STRANGER, root};
use crate::runner::explore::script::Step;
use crate::scenario::Claim;

const ISOLATION: &str = "auth.workplace-isolation";
const WHOLE: &str = "add.all-or-nothing";
const FUTURE: &str = "ack.future";

impl Oracle<'_> {
    pub(super) fn refused(&mut self, mv: &Move, op: Op, refusal: &Refusal) -> Option<Step> {
        let used = mv.text("operation").and_then(|name| self.operations.get(name));
        let plain = matches!(mv.manner, Manner::Plain | Manner::Watched) && mv.times == 1;
        if !plain || used.is_some_and(|used| !used.is_firm_for(mv)) || !self.may_use_observations(mv) {
            return None;
        }
        let mut step = self.step(mv, op);
        step.keys.shift_remove("save");
        let step = self.refusal(mv, op, refusal, step, used.is_some()).filter(|step| self.allows(step))?;
        self.ended |= op == Op::Add && step.keys.contains_key("may_refuse") && refusal.status == 400;
        if refusal.keeps == FUTURE {
            self.suspect(FUTURE)?;
            // A server may take it for the newest position.
            self.inboxes.release(&self.world, self.world.id_of(mv.actor)?);
        }
        if let Some(name) = mv.text("operation") {
            self.operations.entry(name.to_owned()).or_insert(Used::Spent);
        }
        Some(step)
    }

    fn refusal(&self, mv: &Move, op: Op, refusal: &Refusal, step: Step, retried: bool) -> Option<Step> {
        let (keeps, conversation) = (refusal.keeps, self.conversation(mv));
        let named = |input| self.world.id(mv.input.get(input)?);
        let deleted = named("conversation").is_some_and(|id| self.world.model.deleted.contains_key(&id));
        let harmless = |step: Step, requirement, result: Value| {
            step.may_refuse(true).claim(requirement, json!({ "expect": result, "effect": "none" }))
        };
        let several = self.world.resolve(mv.input.get("accounts").unwrap_or(&Value::Null))?.get(1).is_some();
        Some(match (op, keeps) {
            (_, "auth.required") => step.expect(keeps, "refused"),
            (_, "operation.changed-input") if deleted => return None,
            (_, "operation.changed-input") => step.expect(keeps, "refused"),
            _ if retried && !deleted => return None,
            _ if deleted && op.mutates() && refusal.status != 404 => return None,
            _ if mv.actor == STRANGER => step.expect(ISOLATION, "refused"),
            _ if deleted && (retried || op == Op::Delete) => harmless(step, keeps, json!({})),
            (Op::Post, _) if deleted => harmless(step, keeps, json!({ "state": "deleted" })),
            (Op::Leave | Op::Remove, _) if deleted => harmless(step, keeps, json!({ "changed": false })),
            (Op::Leave, "post.participants-only") => harmless(step, "membership.no-op", json!({ "changed": false })),
            // A member's removal of someone who is not there would be a no-op in any case.
            (Op::Remove, _) if conversation.zip(named("account")).is_some_and(|(it, id)| !it.has(id)) => return None,
            // A server that takes the rest of such an add leaves the model behind, so this ends the scenario.
            (Op::Add, "add.active-agents-only") if several && self.terms.muted.contains(WHOLE) => {
                let unfit = mv.input["accounts"].as_array()?.iter().find(|account| !self.is_active_agent(account))?;
                let named = json!({ "accountIds": { "contains": unfit } });
                step.may_refuse(true).expect(keeps, json!({ "entry": { "not": named } }))
            }
            (Op::Add, "add.active-agents-only" | "create.participants") if several => step.expect(WHOLE, "refused"),
            (Op::Ack | Op::AckAll, FUTURE) => step.may_refuse(true).succeeds(keeps),
            (Op::Ack | Op::AckAll, "notify.private") => step.may_refuse(true).claim(keeps, json!({ "keeps": "all" })),
            // Who may change an account is the mock's own choice.
            (_, "accounts.directory" | "accounts.removed") => return None,
            _ if mv.accounts().any(|handle| handle == STRANGER) => step.expect(ISOLATION, "refused"),
            _ => step.expect(keeps, self.refused_with(self.documented_status(mv, refusal))),
        })
    }

    fn is_active_agent(&self, account: &Value) -> bool {
        let account = self.world.id(account).and_then(|id| self.world.model.accounts.get(&id));
        account.is_some_and(|account| account.is_active() && account.kind == Kind::Agent)
    }

    /// The status of a refusal, if the published clients fix it and the call has no second fault.
    fn documented_status(&self, mv: &Move, refusal: &Refusal) -> Option<u16> {
        let caller = self.world.id_of(mv.actor)?;
        let sole_fault = match self.world.id(mv.input.get("conversation").unwrap_or(&Value::Null)) {
            Some(id) => World::sees(&self.world.model, caller, id) && self.conversation(mv)?.has(caller),
            None => self.world.model.accounts[&caller].is_active() && mv.accounts().all(|it| it == mv.actor),
        };
        let documented = match refusal.keeps {
            Claim::STATUS => true,
            "departed.no-access" => mv.input.get("account").is_none(),
            "wire.strict-input" | "post.text-limits" | "add.active-agents-only" => sole_fault,
            _ => false,
        };
        documented.then_some(refusal.status)
    }

    fn refused_with(&self, status: Option<u16>) -> String {
        let status = status.filter(|_| !self.terms.muted.contains(Claim::STATUS));
        status.map_or_else(|| "refused".to_owned(), |status| format!("refused with {status}"))
    }

    /// A call that the model would carry out, but for its key or an input too many.
    pub(super) fn spoiled(&mut self, case: &Case<'_>) -> Option<Step> {
        let mut mv = Move { times: 1, ..case.mv.clone() };
        mv.input.shift_remove("operation");
        let step = match mv.manner {
            _ if mv.input.contains_key("resume") => return None,
            Manner::UnknownInput => Step::new(json!({ "as": mv.actor, "request": with_unknown_input(&mv, case.op)? }))
                .expect("wire.unknown-input", self.refused_with(Some(400))),
            manner => Step::new(json!({ "key": if manner == Manner::NoKey { "none" } else { "wrong" } }))
                .with(case.op.row().step, mv.input)
                .expect("auth.required", self.refused_with(Some(401))),
        };
        self.allows(&step).then_some(step)
    }
}

/// The inputs of a `request` step for this call, with only what it must have and one thing more.
fn with_unknown_input(mv: &Move, op: Op) -> Option<Value> {
    let (mut path, mut body) = (op.row().path.to_owned(), Map::new());
    for input in op.row().inputs.iter().filter(|input| input.required) {
        let value = mv.input.get(input.step).cloned().unwrap_or_else(|| "$fresh".into());
        if input.place == Place::Path {
            let reference = value.as_str().filter(|text| root(text).is_some())?;
            path = path.replace(&format!("{{{}}}", input.name), &format!("${{{}}}", &reference[1..]));
        } else {
            body.insert(input.name.to_owned(), value);
        }
    }
    let method = op.row().method.as_str();
    if body.is_empty() {
        return (!op.mutates()).then(|| json!({ "method": method, "path": path + "?surprise=1" }));
    }
    body.insert("surprise".to_owned(), true.into());
    Some(json!({ "method": method, "path": path, "body": body }))
}
