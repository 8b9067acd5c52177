//! The checks that run on every response, whatever its scenario claims.

mod endpoints;
mod entries;
mod history;
mod lists;
mod size;
mod summaries;
mod wakes;

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use self::history::History;
pub use self::summaries::named_accounts;
use super::{Reply, conform, field, matching};
use crate::contract::{Call, Id, Op, limits, shapes};
use crate::evidence::{Caller, Exchange, Finding, Loss, abridge};

/// Watches one scenario's or one capture's exchanges, in the order in which they ended.
#[derive(Debug, Default)]
pub struct Witness {
    /// The wakes that have come.
    pub wakes: wakes::Wakes,
    accounts: HashMap<String, Id>,
    operations: HashSet<Id>,
    history: History,
    /// The continuations of pages that were short.
    short: HashMap<(Option<Id>, String), lists::Short>,
}

/// What the witness made of one exchange.
#[derive(Debug)]
pub struct Observation {
    /// The call, if its route is documented.
    pub call: Option<Call>,
    /// What the answer amounts to.
    pub reply: Reply,
    /// The standing checks that it broke, the most basic first.
    pub findings: Vec<Finding>,
}

/// A successful call, and what was found in it so far.
struct Seen<'a> {
    exchange: &'a Exchange,
    call: &'a Call,
    result: &'a Value,
    /// The caller's account, if that is known.
    caller: Option<Id>,
    /// Whether nothing else can have been changing the workplace.
    alone: bool,
    findings: &'a mut Vec<Finding>,
}

impl Seen<'_> {
    fn breaks(&mut self, requirement: &str, message: String) {
        self.findings.push(Finding::new(requirement, message));
    }

    fn includes(&self, word: &str) -> bool {
        self.call.text("include").is_some_and(|words| words.split(',').any(|given| given == word))
    }

    fn bytes(&self) -> usize {
        self.exchange.success().map_or(0, |body| body.0.len())
    }
}

impl Witness {
    /// Tells it whose key a handle stands for.
    pub fn introduce(&mut self, handle: &str, account: Id) {
        self.accounts.insert(handle.to_owned(), account);
    }

    /// Judges one exchange. `alone` says that every change to the workplace has been observed, and none is under way.
    pub fn observe(&mut self, exchange: &Exchange, alone: bool) -> Observation {
        let mut reply = Reply::to(exchange);
        let mut findings = Vec::new();
        let call = exchange.call();
        if let Some(call) = &call {
            let repeated = call.parsed("operationId").is_some_and(|id| !self.operations.insert(id));
            form(call.op, exchange, &mut reply, &mut findings);
            if let Reply::Success(result) = &reply {
                let caller = match &exchange.caller {
                    Caller::Account(handle) => self.accounts.get(handle).copied(),
                    _ => None,
                };
                self.content(&mut Seen { exchange, call, result, caller, alone, findings: &mut findings }, repeated);
            }
        }
        Observation { call, reply, findings: findings.into_iter().map(|it| it.shown_by(exchange)).collect() }
    }

    fn content(&mut self, seen: &mut Seen<'_>, repeated: bool) {
        match seen.call.op {
            // What a server makes of malformed input is for the scenario that sent it to judge.
            _ if !well_formed(seen.call) => {}
            Op::Entries => {
                size::check(seen);
                entries::check(seen, &mut self.history);
                lists::page(seen, &mut self.short);
                summaries::check(seen);
            }
            Op::List => {
                lists::page(seen, &mut self.short);
                lists::conversations(seen);
                summaries::check(seen);
            }
            Op::Read => {
                lists::roster(seen, seen.result);
                summaries::check(seen);
            }
            Op::Notifications => {
                lists::page(seen, &mut self.short);
                lists::notifications(seen);
            }
            Op::Status => {
                lists::position(seen, seen.result);
                self.wakes.learn(seen);
            }
            Op::RegisterEndpoint | Op::Endpoints | Op::InspectEndpoint | Op::TestEndpoint => {
                endpoints::check(seen);
                self.wakes.learn(seen);
            }
            Op::Create | Op::Post | Op::Add | Op::Leave | Op::Remove => mutation(seen, &mut self.history, repeated),
            _ => {}
        }
    }
}

fn well_formed(call: &Call) -> bool {
    call.input.iter().all(|(name, value)| call.op.row().input(name).is_none_or(|input| input.shape.admits(value)))
}

/// The shape of a result, and the envelope of a refusal.
fn form(op: Op, exchange: &Exchange, reply: &mut Reply, findings: &mut Vec<Finding>) {
    let body = || exchange.response().map(|response| response.body.text()).unwrap_or_default();
    let status = exchange.response().map_or(0, |response| response.status);
    match (reply, &op.row().result) {
        (Reply::Success(result), Some(shape)) => {
            let faults = conform(shape, result);
            findings.extend(faults.malformed.map(|fault| Finding::new("wire.shape", fault)));
            findings.extend(faults.extra.map(|fault| Finding::new("wire.no-extra-fields", fault)));
        }
        (Reply::Success(_), None) if status != 204 => {
            findings.push(Finding::new("wire.shape", format!("expected 204, got {status}")))
        }
        (Reply::Unusable, _) if status >= 300 => {
            findings.push(Finding::new(
                "wire.shape",
                format!("expected JSON, got a redirect ({status}), which clients take for an error"),
            ));
        }
        (Reply::Unusable, _) => {
            let cause =
                serde_json::from_str::<Value>(&body()).err().map_or("not UTF-8".into(), |error| error.to_string());
            findings
                .push(Finding::new("wire.shape", format!("expected JSON, got {:?} ({cause})", abridge(&body(), 60))));
        }
        (Reply::Lost(Loss::TooLarge), _) if op == Op::Entries => {
            findings
                .push(Finding::new("entries.size-limit", format!("the page is far over {} bytes", limits::PAGE_BYTES)));
        }
        // A gateway refuses what is too large before the API sees it.
        (Reply::Refused(413 | 414 | 431), _) => {}
        (Reply::Refused(_), _) => {
            let fault = match serde_json::from_str(&body()) {
                Ok(mut error) => conform(&shapes::ERROR, &mut error).malformed,
                Err(_) => Some(format!("expected the error body, got {:?}", abridge(&body(), 60))),
            };
            findings.extend(fault.map(|fault| Finding::new("errors.envelope", fault)));
        }
        _ => {}
    }
}

/// What any Chat mutation must return. A repeated operation may answer for its first attempt, whatever that was.
fn mutation(seen: &mut Seen<'_>, history: &mut History, repeated: bool) {
    let (result, entry) = (seen.result, &seen.result["entry"]);
    if result["changed"].as_bool().is_some_and(|changed| changed == entry.is_null()) {
        seen.breaks("wire.shape", format!("changed is {}, but entry is {}", result["changed"], super::quote(entry)));
    }
    if result["state"] == "created" {
        history.created(result, seen.exchange);
    }
    if !repeated && result["state"] == "posted" {
        if let Some((caller, actor)) = seen.caller.zip(field::<Id>(entry, "actorId")).filter(|(a, b)| a != b) {
            seen.breaks("post.actor", format!("entry.actorId: expected \"{caller}\", who posted it, got \"{actor}\""));
        }
        let sent = serde_json::json!({"text": seen.call.input.get("text")});
        if let Some(how) = matching::differs(&sent, entry).filter(|_| sent["text"].is_string()) {
            seen.breaks("post.text-exact", format!("entry.{how}"));
        }
    }
    history.returned(seen, entry, repeated);
}
